"""Outside translations, as people paste and save them. The sentences are model-written."""

import io
import json

import pytest
from openpyxl import Workbook

from smt.corpus.files import File
from smt.corpus.pairs import read_corpus
from smt.errors import InputError
from smt.evaluation.outside import from_lines, from_pairs, lines_of
from smt.evaluation.sentences import Sentence

ENGLISH = ("The otter's hungry.", "Yes, Tom is here.", "Three pandas nap.")
A, B, C = TEXTS = ("水獺餓了。", "對,Tom在這裡。", "3隻熊貓在睡覺。")
ONE, TWO, THREE = SENTENCES = tuple(map(Sentence, ENGLISH, TEXTS, strict=True))


def read(text, name="bot.txt", rows=SENTENCES, into_english=False):
    file = File(name, text.encode() if isinstance(text, str) else text)
    if (lines := lines_of(file)) is None:
        return from_pairs(read_corpus(file, need_chinese=False), rows, into_english)
    return from_lines(name, lines, rows, into_english)


def workbook(*rows):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


FORMS = {
    "plain.txt": f"{A}\n{B}\n{C}",
    "windows.txt": f"{A}\r\n{B}\r\n{C}\r\n\r\n".encode("utf-16"),
    "spaced.txt": f"\n{A}\n\n{B}\n\n{C}\n",
    "fenced.txt": f"```text\n{A}\n{B}\n{C}\n```",
    "numbered.txt": f"1. {A}\n2. {B}\n3. {C}",
    "shuffled.txt": f"3、{C}\n1、{A}\n2、{B}",
    "column.csv": f'\ufeff{A}\n"{B}"\n{C}\n',
    "ids.csv": f'id,translation\n1.0,{A}\n2.0,"{B}"\n3.0,{C}\n',
    "column.xlsx": workbook(["Translation"], [A], [B], [C]),
    "pairs.tsv": f"{ENGLISH[2]}\t{C}\nThe otter’s hungry\t{A}\n{ENGLISH[1]}\t{B}\n",
    "records.json": json.dumps([{"translation": text} for text in TEXTS]),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_translations(name):
    assert read(FORMS[name], name)[1:] == (TEXTS, ())


@pytest.mark.parametrize(
    ("text", "texts", "note"),
    [
        (f"Translation\n{A}\n{B}\n{C}", TEXTS, "Skipped 1 row with a heading: line 1."),
        (f"Sure:\n1) {A}\n2) {B}\n3) {C}\nEnjoy!", TEXTS, "with no number: lines 1, 5."),
        (f"{A}\n\n{C}", (A, "", C), "scored as empty: sentence 2."),
        (f"{A}\n{B}\n-", (A, B, "-"), "No Chinese, but scored as given: sentence 3."),
        (FORMS["pairs.tsv"] + "Hello.\t你好。", TEXTS, "not for these sentences: 1."),
    ],
)
def test_what_is_left_out_or_looks_wrong_is_named(text, texts, note):
    found = read(text)
    assert found.texts == texts and [note in one for one in found.notes] == [True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{A}\n{C}\n\n", "Lines in bot.txt: 2. Sentences: 3."),
        (f"{A}\n{B}\n{C}\n{A}", "Lines in bot.txt: 4. Sentences: 3."),
        (f"Translation\n{A}\n{C}", "2, under a heading. Sentences: 3."),
        (f"1. {A}\n3. {C}", "no line for sentence 2."),
        (f"Sure:\n1. {A}\n2. {B}", "no line for sentence 3."),
        (f"1. {A}\n2. {B}\n3. {C}\n4. {C}", "no sentence 4."),
        (f"1. {A}\n2. {B}\n2. {C}", "Line 3 of bot.txt is the second with the number 2."),
        (f"{ENGLISH[0]}\t{A}\n{ENGLISH[2]}\t{C}", "2 of the 3 sentences.*sentence 2.*Tom"),
        (f"{A}\t{A}\n{B}\t{B}\n{C}\t{C}", "one column of text"),
        ("\n".join(ENGLISH), "Found no Chinese"),
        (f"{A}\n{B}\n{C * 300}", "sentence 3 is over the limit"),
        ("\n \n", "is empty"),
    ],
    ids=lambda value: value[:30],
)
def test_nothing_is_scored_out_of_step(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_row_that_was_not_used_may_have_a_line_or_not():
    rows = (ONE, None, TWO, THREE)
    assert read(f"{A}\n{B}\n{C}", rows=rows)[1:] == (TEXTS, ())
    note = "Skipped 1 row whose sentence is not used: line 2."
    assert read(f"{A}\n水獺\n{B}\n{C}", rows=rows)[1:] == (TEXTS, (note,))


def test_numbers_that_belong_to_the_sentences_are_kept():
    rows = [Sentence("1. Wash it."), Sentence("2. Eat it.")]
    assert read("1. 洗一洗。\n2. 吃掉。", rows=rows).texts == ("1. 洗一洗。", "2. 吃掉。")


def test_into_english_the_chinese_is_what_was_given():
    assert read("\n".join(ENGLISH), into_english=True).texts == ENGLISH
    other = ("The otter wants food.", "Right, Tom's here.", "3 pandas are asleep.")
    table = f"{C}\t{other[2]}\n{B}\t{other[1]}\n{A}\t{other[0]}"
    assert read(table, into_english=True).texts == other

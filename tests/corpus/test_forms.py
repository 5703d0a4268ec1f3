"""A file as people really save it gives the same pairs as a clean one. Sentences: model-written."""

import csv
import gzip
import io
import json
from xml.sax.saxutils import escape

import openpyxl
import pytest

from smt.corpus.files import File
from smt.corpus.pairs import Pair, read_corpus, read_pairs
from smt.evaluation.sentences import everyday
from smt.text.chinese import to_simplified
from smt.training.train import PairSource, train

PAIRS = [
    Pair("The otter eats fish.", "水獺吃魚。"),
    Pair("Well, the panda isn't here.", "嗯，熊貓不在這裡。"),
    Pair('The keeper said "bamboo" twice.', "管理員說了兩次「竹子」。"),
    Pair("The heron has 3 eggs; two are blue.", "蒼鷺有3顆蛋,兩顆是藍色的。"),
    Pair("NA", "無"),
]
TSV = "".join(f"{english}\t{chinese}\n" for english, chinese in PAIRS)
HEADED = [("English", "中文"), *PAIRS]
CREDIT = "CC-BY 2.0 (France) Attribution: tatoeba.org #{0} (someone) & #{0}7 (another)"


def delimited(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(tuple(row))
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def json_lines(record, **options):
    return "".join(json.dumps(record(*pair), **options) + "\n" for pair in PAIRS)


def tmx(english="en-US", chinese="zh-TW", extra=""):
    units = "".join(
        f'<tu>{extra}<tuv xml:lang="{chinese}"><note>checked</note><seg>{escape(zh)}</seg></tuv>'
        f'<tuv xml:lang="{english}"><seg><bpt i="1">&lt;b&gt;</bpt>{escape(en)}</seg></tuv></tu>\n'
        for en, zh in PAIRS
    )
    return f'<?xml version="1.0"?>\n<tmx version="1.4"><header/><body>\n{units}</body></tmx>'


def numbered(row):
    return [row(number, *pair) for number, pair in enumerate(PAIRS, 1201)]


FORMS = {
    "plain.tsv": TSV,
    "tabs.txt": TSV,
    "tabs-called.csv": TSV,
    "gzipped.tsv.gz": gzip.compress(TSV.encode()),
    "big5.tsv": TSV.encode("cp950"),
    "gb18030.tsv": TSV.encode("gb18030"),
    "utf-16.txt": delimited(HEADED, "\t").encode("utf-16"),
    "bom.csv": delimited(HEADED).encode("utf-8-sig"),
    "crlf.tsv": TSV.replace("\n", "\r\n"),
    "old-mac.tsv": TSV.replace("\n", "\r"),
    "no-last-newline.tsv": TSV.strip(),
    "empty-rows.tsv": "\n" + TSV.replace("\n", "\n \n\t\n"),
    "odd-spaces.tsv": TSV.replace(" ", "\u00a0").replace("\t", " \t\0"),
    "commas.csv": delimited(PAIRS),
    "semicolons.csv": delimited(HEADED, ";"),
    "all-quoted.csv": delimited(HEADED, quoting=csv.QUOTE_ALL),
    "all-quoted.tsv": delimited(PAIRS, "\t", quoting=csv.QUOTE_ALL),
    "line-break-in-cell.csv": delimited([(en.replace(" ", "\n"), zh) for en, zh in PAIRS]),
    "fast-align.txt": TSV.replace("\t", " ||| "),
    "typed.txt": TSV.replace("\t", " = "),
    "chinese-first.csv": delimited([pair[::-1] for pair in PAIRS]),
    "one-row-reversed.csv": delimited([*PAIRS[:2], PAIRS[2][::-1], *PAIRS[3:]]),
    "chinese-header.csv": delimited([("英文", "中文"), *PAIRS]),
    "role-header.csv": delimited([("source_text", "Target Text"), *PAIRS]),
    "wrong-header.csv": delimited([("Chinese", "English"), *PAIRS]),
    "repeated-header.csv": delimited([*HEADED[:3], HEADED[0], *HEADED[3:]]),
    "title.csv": "sep=,\n" + delimited([("Unit 3", "第三課"), (), *HEADED]),
    "title-no-header.tsv": "Animals at the zoo\n\n" + TSV,
    "tatoeba-ids.tsv": delimited(numbered(lambda n, en, zh: (n, en, n + 50, zh)), "\t"),
    "tatoeba-codes.tsv": delimited(numbered(lambda n, en, zh: (n, "cmn", zh, "eng", en)), "\t"),
    "tatoeba-credits.txt": delimited(numbered(lambda n, en, zh: (en, zh, CREDIT.format(n))), "\t"),
    "class.csv": delimited(numbered(lambda n, en, zh: (f"Pupil {chr(n - 1136)}", zh, en, "done"))),
    "survey.csv": delimited(
        [
            ("Timestamp", "Why?", "Your English sentence", "What is it in Chinese?"),
            *numbered(lambda n, en, zh: (f"2024/1/9 {n} PM", f"I like {n} otters.", en, zh)),
        ]
    ),
    "pinyin.csv": delimited(numbered(lambda n, en, zh: (f"shuǐ tǎ {n}.", zh, en))),
    "two-scripts.csv": delimited([(en, zh, to_simplified(zh)) for en, zh in PAIRS]),
    "named-columns.csv": delimited(
        [("French", "English", "Chinese"), *numbered(lambda n, en, zh: (f"Phrase {n}.", en, zh))]
    ),
    "plain.xlsx": workbook(PAIRS),
    "notes-and-title.xlsx": workbook([["Read me first."]], [["Unit 3"], [], *HEADED]),
    "two-sheets.xlsx": workbook(HEADED[:3], [(None, zh, en) for en, zh in PAIRS[2:]]),
    "gzipped.xlsx.gz": gzip.compress(workbook(PAIRS)),
    "flat.jsonl": json_lines(lambda en, zh: {"id": 1, "zh": zh, "en": en}, ensure_ascii=False),
    "nested.jsonl": json_lines(lambda en, zh: {"translation": {"en": en, "zh": zh}}),
    "lists.txt": json_lines(lambda en, zh: [en, zh]),
    "array.json": json.dumps([{"source": en, "target": zh} for en, zh in PAIRS], indent=2),
    "by-column.json": json.dumps({"en": [p.english for p in PAIRS], "zh": [p[1] for p in PAIRS]}),
    "pandas.json": json.dumps(
        {key: {n: pair[side] for n, pair in enumerate(PAIRS)} for side, key in enumerate("ab")}
    ),
    "glossary.json": json.dumps(dict(PAIRS), indent=1),
    "comments.tsv": "# \n" * 50 + TSV,
    "codes-only.tsv": delimited([("eng", en, "cmn", zh) for en, zh in PAIRS], "\t"),
    "memory.tmx": tmx(),
    "utf-16.tmx": tmx("EN", "cmn").encode("utf-16"),
    "three-languages.tmx.gz": gzip.compress(
        tmx(extra='<tuv xml:lang="zh-CN"><seg>简体</seg></tuv>').encode()
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_pairs(name, tmp_path):
    data = FORMS[name] if isinstance(FORMS[name], bytes) else FORMS[name].encode()
    (tmp_path / name).write_bytes(data)
    assert read_pairs(tmp_path / name) == PAIRS
    assert read_corpus(File(name, data)).pairs == PAIRS


@pytest.mark.parametrize("separator", ["\t", ","])
def test_stray_quotation_marks_swallow_no_rows(separator):
    rows = [
        ('"The otter dives.', "水獺潛水。"),
        ('A 5" fish.', "一條魚。"),
        ('It swims."', "牠游泳。"),
    ]
    text = "\n".join(map(separator.join, rows))
    assert read_corpus(File("stray", text.encode())).pairs == rows


def test_speech_keeps_its_quotation_marks_where_cells_are_not_quoted():
    rows = [('"Otters dive."', "「水獺會潛水。」"), ('"Why?" "For fish."', "為了魚。"), PAIRS[2]]
    assert read_corpus(File("a.tsv", "\n".join(map("\t".join, rows)).encode())).pairs == rows


def test_a_typed_csv_keeps_the_commas_in_its_sentences():
    rows = [("Well, otters dive.", "嗯，水獺會潛水。"), ("Yes, for fish, I hear.", "對，為了魚。")]
    assert read_corpus(File("a.csv", "\n".join(map(",".join, rows)).encode())).pairs == rows


def test_a_word_list_that_begins_with_a_language_has_no_header():
    pairs = read_corpus(File("a.csv", "English,英語\notter,水獺".encode())).pairs
    assert pairs == [("English", "英語"), ("otter", "水獺")]


def test_simplified_text_trains_the_same_model(tiny_pairs, tiny_model):
    text = "".join(f"{english}\t{to_simplified(chinese)}\n" for english, chinese in tiny_pairs)
    pairs = read_corpus(File("tiny", text.encode("gb18030"))).pairs
    assert train([PairSource("tiny", pairs)]).to_bytes() == tiny_model.to_bytes()


@pytest.mark.parametrize("text", ["Pay £3 ½", "°C", "a\u200bb", "水獺。€5", "😀😀", "?!..."])
def test_short_utf8_is_never_taken_for_another_encoding(text):
    assert File("line", text.encode()).text == text


@pytest.mark.parametrize(
    ("name", "rows"),
    [("tatoeba/train.tsv", 62_570), ("news/ntrex.tsv", 1997), ("more-pairs/tico19.tsv", 3071)],
)
def test_the_public_corpus_loses_no_row(shared, name, rows):
    assert len(read_pairs(shared / "corpus" / name)) == rows


def test_english_saved_as_windows_ansi():
    lines = ["The otter isn’t asleep.", "She said “wait” at the café.", "It’s a heron."]
    assert File("english.txt", "\r\n".join(lines).encode("cp1252")).lines() == lines


@pytest.mark.parametrize(("encoding", "spell"), [("gbk", to_simplified), ("cp950", str)])
def test_one_line_is_enough_to_tell_the_encoding(encoding, spell):
    lines = [f"{one.english}\t{spell(one.reference)}" for one in everyday()[::3]]
    assert [File("line", line.encode(encoding)).text for line in lines] == lines

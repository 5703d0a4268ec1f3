"""The choice of columns, and rows that must not vanish. Sentences and names: model-written."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from smt.corpus.columns import Choice
from smt.corpus.dictionary import read_definitions
from smt.corpus.files import BROWSER_LIMITS, File
from smt.corpus.pairs import ColumnError, read_corpus, read_pairs, read_parallel, read_usage
from smt.errors import InputError

COLUMNS = {
    "word": ["otter", "panda", "heron"],
    "詞": ["水獺", "熊貓", "蒼鷺"],
    "sentence": ["The otter eats fish.", "The panda is asleep.", "A heron flew over us."],
    "句": ["水獺在吃魚。", "熊貓睡著了。", "一隻蒼鷺飛過我們頭上。"],
    "other": ["An otter is eating.", "The panda sleeps.", "A heron passed above."],
    "另": ["水獺正在吃魚呢。", "貓熊在睡。", "有隻蒼鷺從上面飛過。"],
    "name": ["Amy", "Ben", "Cleo"],
    "名": ["王小明", "陳怡君", "林志豪"],
    "類": ["動物", "動物", "鳥類"],
    "blank": ["", "", ""],
}
OTTER, PANDA = ("An otter.", "水獺。"), ("A panda.", "熊貓。")


def file(text, name="a.csv"):
    return File(name, text.encode())


def table(header, columns):
    rows = zip(*(COLUMNS[name] for name in columns.split()), strict=True)
    return file("\n".join([header, *map(",".join, rows)]).strip())


def pairs_of(columns):
    return list(zip(*(COLUMNS[name] for name in columns.split()), strict=True))


def workbook(hidden=(), **sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data)
    return File("a.xlsx", data.getvalue(), BROWSER_LIMITS)


@pytest.mark.parametrize("need_chinese", [True, False])
@pytest.mark.parametrize(
    ("header", "columns", "used"),
    [
        ("Word,Chinese,Example sentence", "word 詞 sentence", "word 詞"),
        ("Word,Chinese,English example", "word 詞 sentence", "word 詞"),
        ("Word,Example sentence,Translation", "word sentence 句", "sentence 句"),
        ("單字,例句,中文", "word sentence 詞", "word 詞"),
        ("Animal,中文", "word 詞", "word 詞"),
        ("Word,意思", "word 詞", "word 詞"),
        ("Front,Back", "word 詞", "word 詞"),
        ("English,Chinese,Example,例句翻譯", "word 詞 sentence 句", "word 詞"),
        ("姓名,English,翻譯", "名 sentence 句", "sentence 句"),
        ("中文姓名,English name,Sentence,Translation", "名 name sentence 句", "sentence 句"),
        ("English,評語,Reference", "sentence 另 句", "sentence 句"),
        ("English,zh-CN,zh-TW", "sentence 另 句", "sentence 句"),
        ("", "word 詞 sentence", "word 詞"),
        ("", "sentence word 詞", "word 詞"),
        ("", "名 句 sentence", "sentence 句"),
        ("", "name sentence 句 類", "sentence 句"),
    ],
)
def test_a_word_goes_with_a_word_and_a_sentence_with_a_sentence(
    header, columns, used, need_chinese
):
    corpus = read_corpus(table(header, columns), need_chinese)
    assert (corpus.pairs, corpus.skipped) == (pairs_of(used), [])


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("姓名,English", "名 sentence"),
        ("English,負責人", "sentence 名"),
        ("學生,句子", "名 sentence"),
        ("", "名 sentence"),
        ("English,備註", "sentence 另"),
        ("English,Chinese,老師的話", "sentence blank 另"),
        ("English,Reference,老師的話", "sentence blank 另"),
    ],
)
def test_names_and_notes_are_no_references(header, columns):
    assert read_corpus(table(header, columns), False).pairs == pairs_of("sentence blank")
    with pytest.raises(InputError, match="Found no pairs"):
        read_corpus(table(header, columns))


@pytest.mark.parametrize(
    ("header", "columns", "doubt"),
    [
        ("Word,意思,Sentence,翻譯", "word 詞 sentence 句", '"Word" and "Sentence" could each be'),
        ("Source,Translation,Reference", "sentence 另 句", '"Translation" and "Reference" could'),
        ("", "sentence other 句", "columns 1 and 2 could each be the English"),
        ("", "sentence 詞 句", "columns 2 and 3 could each be the Chinese"),
        ("", "word 詞 other 另", "columns 1 and 3 could each be the English"),
        ("English,作答者", "sentence 類", '"作答者" may not be the translations'),
        ("", "sentence 類", "column 2 may not be the translations"),
    ],
)
def test_a_doubt_is_put_to_the_user(header, columns, doubt):
    with pytest.raises(ColumnError, match=f"{doubt}.*english_column=, chinese_column="):
        read_corpus(table(header, columns), need_chinese=False)


@pytest.mark.parametrize("column", ["Sentence", " sentence", 3, "3", "C"])
def test_a_column_is_chosen_by_heading_number_or_letter(tmp_path, column):
    path = tmp_path / "a.csv"
    path.write_bytes(table("Word,意思,Sentence,翻譯", "word 詞 sentence 句").data)
    assert read_pairs(path, english_column=column) == pairs_of("sentence 句")
    assert read_pairs(path, english_column=column, chinese_column=2) == pairs_of("sentence 詞")
    with pytest.raises(InputError, match='no column "Verb", only "Word", "意思", "Sentence"'):
        read_pairs(path, english_column="Verb")


@pytest.mark.parametrize(
    "first", ["word,單字", "student,學生", "Chinese,中國人", "back,背部", "Taiwan,台灣"]
)
def test_a_first_pair_is_no_header(first):
    assert len(read_corpus(file(f"{first}\notter,水獺")).pairs) == 2


def test_a_list_of_names_can_be_taught():
    assert read_corpus(table("", "name 名")).pairs == pairs_of("name 名")


def test_every_sheet_is_used_or_accounted_for():
    book = workbook(["Old"], One=[OTTER], Two=[["English", "中文"], ["A lynx."]], Old=[PANDA])
    hidden = (1, 'on the hidden sheet "Old"')
    corpus = read_corpus(book, need_chinese=False)
    assert (corpus.pairs, corpus.skipped) == ([OTTER, ("A lynx.", "")], [hidden])
    assert read_corpus(book).skipped == [hidden, (2, 'with no Chinese on sheet "Two"')]
    assert read_corpus(book, False, [Choice(sheet="Two")]).pairs == [("A lynx.", "")]
    with pytest.raises(InputError, match='no sheet "Three", only One, Two'):
        read_corpus(book, False, [Choice(sheet="Three")])


def test_a_blank_reference_keeps_its_sentence():
    sides = file("A lynx.\nAn otter.\nA heron.\n", "en"), file("\n水獺。\n\n", "zh")
    pairs = read_parallel(*sides, need_chinese=False).pairs
    assert pairs == [("A lynx.", ""), OTTER, ("A heron.", "")]


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("English,Chinese,note\nAn otter.,水獺。\nA panda.,熊貓。,check", [OTTER, PANDA]),
        ("An otter.,水獺。\nA panda.,熊貓。,再看", [OTTER, PANDA]),
        ('An otter.,"水獺,\nTom。"', [("An otter.", "水獺, Tom。")]),
        ('"' + "Otters,\n" * 25 + '",水獺。', [(" ".join(["Otters,"] * 25), "水獺。")]),
        ('"Well, otters." , "水獺。" ', [("Well, otters.", "水獺。")]),
        ('"Dive," he said.,他說潛水。', [('"Dive," he said.', "他說潛水。")]),
        ("An otter. ＝ 水獺。\nA panda.=熊貓。", [OTTER, PANDA]),
        ('"An otter." ||| "水獺。"', [OTTER]),
        ("An_x000D_otter.,水獺。_x000D_", [OTTER]),
        ("I don&apos;t .;&quot; 不 &quot; &#91;&amp;quot;", [("I don&apos;t .", '" 不 " ["')]),
        ("I don 't swim .\t不 游 &amp; 网 &copy=1", [("I don 't swim .", "不 游 & 网 &copy=1")]),
    ],
)
def test_rows_come_whole(text, pairs):
    corpus = read_corpus(file(text, "pasted"))
    assert (corpus.pairs, corpus.skipped) == (pairs, [])


@pytest.mark.parametrize(
    "lines",
    [
        ["Well, an otter swims.", "Yes, a panda sleeps."],
        ["It costs 1,000 dollars.", "We saw 2,500 otters."],
        ["I don&apos;t swim.", "It isn&apos;t cold."],
        ["Otters swim; pandas sleep.", "Herons fly; fish hide."],
        ['"Dive," he said.', '"Why," she asked.'],
    ],
)
@pytest.mark.parametrize("header", ["", "English\n"])
def test_english_alone_is_not_cut(header, lines):
    pairs = read_corpus(file(header + "\n".join(lines)), need_chinese=False).pairs
    assert [pair.english for pair in pairs] == lines


@pytest.mark.parametrize("name", ["zoo.xls", "zoo.ods"])
def test_other_workbooks(name):
    assert read_pairs(Path(__file__).with_name(name)) == [OTTER, PANDA]


def test_a_line_break_from_excel_is_a_space():
    assert read_corpus(workbook(One=[["An_x000D_\notter.", "水獺。_x000D_"]])).pairs == [OTTER]


@pytest.mark.parametrize("rows", [6_000, 1_000_000])
def test_a_far_cell_does_not_fill_the_memory(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active[f"XFD{rows}"] = "otter"
    book.save(data)
    with pytest.raises(InputError, match="cells far from the rest"):
        read_corpus(File("a.xlsx", data.getvalue(), BROWSER_LIMITS))


@pytest.mark.parametrize(
    "segment",
    [
        "I like<ph>&lt;br/&gt;</ph>cats.",
        "I like<ph/>cats.",
        'I like <ph>&lt;img alt="<sub>A <hi>tabby</hi></sub>"&gt;</ph>cats.',
        "I like<ut>&lt;br&gt;</ut><hi><hi><hi><hi>cat</hi></hi></hi></hi><ept>&lt;/b&gt;</ept>s.",
    ],
)
def test_tmx_codes_are_no_text(segment):
    sides = f'<tuv lang="en"><seg>{segment}</seg></tuv><tuv lang="zh"><seg>我愛貓。</seg></tuv>'
    corpus = read_corpus(file(f"<!-- exported -->\n<tmx><tu>{sides}</tu></tmx>", "memory"))
    assert corpus.pairs == [("I like cats.", "我愛貓。")]
    assert corpus.layout == 'TMX: English in "en", Chinese in "zh"'


def test_both_versions_of_cc_cedict_give_the_same_readings():
    def readings(*given):
        text = "".join(f"字 字 {reading} /sense/\n" for reading in given)
        return [entry.reading for entry in read_definitions(file(text)).definitions]

    expected = ["ping2 guo3", "lu:4 se4", "Xi1 an1", "T xu4", "yi1 mu2 yi1 yang4"]
    assert readings(*(f"[{reading}]" for reading in expected)) == expected
    joined = ["ping2guo3", "lu:4se4", "Xi1'an1", "{T}xu4", "yi1mu2-yi1yang4"]
    assert readings(*(f"[[{reading}]]" for reading in joined)) == expected


def word_document():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    return data.getvalue()


@pytest.mark.parametrize("need_chinese", [True, False])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('# zoo\nmsgid "An otter."\nmsgstr "水獺。"\n', "is a gettext PO file"),
        ('<?xml version="1.0"?>\n<xliff version="1.2"/>', "is an XLIFF file"),
        ("1\n00:00:01,000 --> 00:00:02,000\nAn otter.\n水獺。\n", "is a subtitle file"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nAn otter.\n", "is a subtitle file"),
        ("[Script Info]\nTitle: Zoo\n", "is a subtitle file"),
        ("<!DOCTYPE html>\n<html><p>An otter.</p></html>", "is a web page"),
        ('<?xml version="1.0"?><resources/>', "is XML, but not TMX"),
        ("<tmx><body><tu/></body></tmx>", "is a TMX file with no segments"),
        ("English,Chinese\n", "has a header, but no rows"),
        ("水獺 水獭 [shui3 ta3] /otter/\n", "is a CC-CEDICT dictionary"),
        ("%PDF-1.7\n", "is a PDF"),
        ("{\\rtf1 An otter.}", "is an RTF document"),
        (word_document(), "is a Word document"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(text, cause, need_chinese):
    with pytest.raises(InputError, match=f"upload {cause}"):
        read_corpus(File("upload", text.encode() if isinstance(text, str) else text), need_chinese)


@pytest.mark.parametrize(
    "given",
    [
        file("水獺吃魚,也吃蝦。\n熊貓說&quot;好&quot;。", "a.txt"),
        file('水獺吃魚,也吃蝦。\n"熊貓說""好""。"'),
        file('id,句子\n1,"水獺吃魚,也吃蝦。"\n2,"熊貓說""好""。"'),
        file('{"text": "水獺吃魚,也吃蝦。"}\n{"text": "熊貓說\\"好\\"。"}', "a.jsonl"),
        workbook(One=[["中文"], ["水獺吃魚,也吃蝦。"], ['熊貓說"好"。']]),
    ],
)
def test_usage_text_is_the_chinese_alone(given):
    assert read_usage(given).lines == ["水獺吃魚,也吃蝦。", '熊貓說"好"。']


def test_parallel_files_from_a_spreadsheet():
    english, chinese = file('English\n"Well, otters."\n'), file("中文\n水獺。\n")
    assert read_parallel(english, chinese).pairs == [("Well, otters.", "水獺。")]
    with pytest.raises(InputError, match="is a table of several columns"):
        read_parallel(file("id,English\n1,An otter.\n"), chinese)


def test_rows_keep_their_places():
    text = 'English,Chinese\n"An\n\notter.",水獺。\n\nA lynx.,\nA panda.,熊貓。\n'
    assert read_corpus(file(text)).rows == [OTTER, None, None, PANDA]
    assert read_corpus(workbook(One=[OTTER, [], ["A lynx."]], Two=[PANDA])).rows[1:3] == [None] * 2

"""Skipped rows, ambiguous and damaged files, limits, and the readers of other text."""

import contextlib
import gzip
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smt.corpus.dictionary import Definition, read_definitions
from smt.corpus.files import File, Limits, Skipped, summarise
from smt.corpus.pairs import read_corpus, read_pairs, read_parallel, read_usage
from smt.corpus.treebank import read_treebank
from smt.errors import InputError
from smt.training.train import PairSource, UsageSource, train

SMALL = Limits(megabytes=1, rows=10)
OTTER, PANDA, HERON = ("An otter.", "水獺。"), ("A panda.", "熊貓。"), ("A heron.", "蒼鷺。")


def file(text, name="a.txt"):
    return File(name, text.encode())


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inside.txt", data)
    return packed.getvalue()


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_two_separators_in_doubt_are_refused_until_a_header_settles_it(name):
    rows = "otter,;水獺\npanda,;熊貓\n"
    with pytest.raises(InputError, match=r'equally well at "," and at ";".*header'):
        read_corpus(file(rows, name))
    assert read_corpus(file("English,Chinese\n" + rows, name)).pairs[0] == ("otter", ";水獺")
    assert read_corpus(file("English;Chinese\n" + rows, name)).pairs[0] == ("otter,", "水獺")


def test_skipped_rows_have_their_line_and_reason():
    text = (
        'Zoo words\nEnglish,Chinese\n"An\notter.",水獺。\n\nA lynx.,\n,山貓。\n'
        "A panda.,熊貓。\nA lynx.,山貓,猞猁。\n#REF!,鹿。\nA heron.,蒼鷺。\n"
    )
    corpus = read_corpus(file(text))
    assert corpus.pairs == [OTTER, PANDA, HERON]
    assert [(line, reason[:16]) for line, reason in corpus.skipped] == [
        (1, "above the header"),
        (6, "with no Chinese"),
        (7, "with no English"),
        (9, 'with a "," too m'),
        (10, "with a spreadshe"),
    ]
    assert corpus.summary == '3 pairs. CSV: English in "English", Chinese in "Chinese".'


def test_a_broken_json_line_costs_only_itself():
    corpus = read_corpus(file('{"en": "An otter.", "zh": "水獺。"}\n{"en": \n{"en": "A lynx."}'))
    assert corpus.pairs == [OTTER]
    assert corpus.skipped == [(2, "of broken JSON"), (3, "with no Chinese")]


def test_a_summary_counts_every_row_and_names_the_first():
    skipped = [Skipped(1, "above the header"), *(Skipped(n, "bad") for n in range(2, 12))]
    assert summarise(skipped) == [
        "Skipped 1 row above the header: line 1.",
        "Skipped 10 rows bad: lines 2, 3, 4, 5, 6, 7, 8, 9 and 2 more.",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"An otter.\nA panda.\n", "No row has English and Chinese in columns"),
        ("1,zoo,水獺。\n2,zoo,熊貓。\n3,zoo,蒼鷺。\n".encode(), "No row has English"),
        ("Une loutre.\tAn otter.\t水獺。".encode(), "columns 1 and 2 could each be the English"),
        ("An otter.\t水獺。\t一隻水獺。".encode(), "columns 2 and 3 could each be the Chinese"),
        (b"\x89PNG\r\n\x1a\n\xff\xff\xff\x00", "is not text in UTF-8"),
        (gzip.compress(b"An otter." * 99)[:-12], "damaged or unfinished gzip"),
        (zipped("An otter."), "not an XLSX workbook"),
        (b"\xd0\xcf\x11\xe0", "Save it as XLSX or CSV"),
        (b"<tmx><body>\n<tu></body>", "not well-formed TMX: mismatched tag: line 2"),
        (b'<!DOCTYPE tmx [<!ENTITY a "aa">]><tmx/>', "declares XML entities"),
        (b"a" * 1_000_001, "over the limit of 1 MB"),
        (gzip.compress(b"a" * 5_000_000), "over the limit of 1 MB"),
        (zipped("a" * 5_000_000), "over the limit of 1 MB"),
        ("An otter.\t水獺。\n".encode() * 12, "over the limit of 10 rows"),
        (b"<tmx>" + b"<tu/>" * 12, "over the limit of 10 rows"),
        (b'[["a"],' + b"[]," * 12 + b"[]]", "over the limit of 10 rows"),
        (b'{"en": ["a"], "zh": [' + b"1," * 12 + b"1]}", "over the limit of 10 rows"),
        # None of these three is well formed, so they were refused before they were parsed.
        (gzip.compress(b'[["a"],' + b"[]," * 50_000), "limit of 100,000 brackets and commas"),
        (gzip.compress(b"<tmx><" + b"<a>" * 100_000), "limit of 100,000 tags"),
        (gzip.compress(b'a\tb\n"' + b"\t" * 100_001), "limit of 100,000 cells in a row"),
        (gzip.compress(b"a" + b"\r" * 100_001), "limit of 100,000 lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(InputError, match=rf"upload.*{cause}"):
        read_corpus(File("upload", data, SMALL))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent\.tsv"):
        read_pairs(tmp_path / "absent.tsv")


@pytest.mark.parametrize(
    ("name", "text", "references"),
    [
        ("a.txt", "Well, an otter.\nYes, a panda.", ["", ""]),
        ("a.csv", 'Sentence\n"Well, an otter."\n"Yes, a panda."', ["", ""]),
        ("a.csv", 'id,text\n1,"Well, an otter."\n2,"Yes, a panda."', ["", ""]),
        ("pasted", "Well, an otter.\nYes, a panda.\t是熊貓。", ["", "是熊貓。"]),
    ],
)
def test_references_can_be_optional(name, text, references):
    pairs = read_corpus(file(text, name), need_chinese=False).pairs
    assert pairs == list(zip(["Well, an otter.", "Yes, a panda."], references, strict=True))


def test_a_blank_line_in_a_parallel_file_shifts_nothing():
    english, chinese = file("An otter.\nA lynx.\n\nA panda.\n"), file("水獺。\n\n\n熊貓。\n\n\n")
    corpus = read_parallel(english, chinese)
    assert (corpus.pairs, corpus.skipped) == ([OTTER, PANDA], [(2, "with no Chinese")])
    assert read_parallel(chinese, english).pairs == corpus.pairs


@pytest.mark.parametrize("chinese", ["水獺。\n熊貓。\n", "水獺。\n熊貓。\n\n"])
def test_parallel_files_of_unequal_length_are_refused(chinese):
    with pytest.raises(InputError, match="en has 3 lines and zh has 2"):
        read_parallel(file("An otter.\n\nA panda.\n", "en"), file(chinese, "zh"))


@pytest.mark.parametrize("space", ["  ", "\u3000"])
def test_segmented_usage_text_trains_as_raw_text_does(tiny_pairs, space):
    def trained(text):
        lines = read_usage(file(text)).lines
        return train([PairSource("tiny", tiny_pairs)], [UsageSource("usage", lines)]).to_bytes()

    assert trained(space.join(["水", "獺", "喜歡", "游泳", "。"])) == trained("水獺喜歡游泳。")


def test_usage_text_and_dictionaries_count_what_they_skip():
    assert read_usage(file("水獺。\n\nAn otter.")).skipped == [(3, "with no Chinese")]
    found = read_definitions(file("# A comment\n水獺 水獭 [shui3 ta3] /otter/Lutra/\notter\n"))
    assert found.definitions == [Definition("水獺", "shui3 ta3", ("otter", "Lutra"))]
    assert [row.line for row in found.skipped] == [3]


PIECES = [
    "otter",
    "水獺",
    "English",
    "中文",
    '"',
    "\t",
    ",",
    ";",
    "\n",
    " ",
    "[",
    "]",
    "{",
    "}",
    ":",
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join), st.booleans())
def test_any_text_gives_pairs_or_a_message(text, need_chinese):
    with contextlib.suppress(InputError):
        assert all(pair.english for pair in read_corpus(file(text), need_chinese).pairs)


RECORD = '{"en": "An otter.", "zh": "水獺。"}'


@pytest.mark.parametrize("last", [f"{RECORD},", f"{RECORD} // a remark"])
def test_a_broken_json_array_is_refused_with_its_line(last):
    with pytest.raises(InputError, match=r"a.json is not well-formed JSON: .* line [34] "):
        read_corpus(file(f"[\n{RECORD},\n{last}\n]", "a.json"))


def test_an_array_inside_an_object_is_read():
    text = f'{{\n"version": 1,\n"data": [\n{RECORD}\n]\n}}'
    assert read_corpus(file(text, "a.json")).pairs == [OTTER]


SOUND = {
    "a.csv": (read_corpus, 'English,Chinese\n"An otter, wet.",水獺。\n'),
    "a.json": (read_corpus, f"[{RECORD}]"),
    "a.tmx": (read_corpus, '<tmx><tu><tuv lang="en"><seg>An otter.</seg></tuv></tu></tmx>'),
    "words.txt": (read_definitions, "水獺 水獭 [shui3 ta3] /otter/\n"),
    "a.ptb": (read_treebank, "(S (NP (NN otter))\n  (VP (VBZ swims)))\n"),
    "usage.txt": (read_usage, "水獺吃魚。\n"),
}


@pytest.mark.parametrize("name", SOUND)
@given(st.integers(0, 80), st.integers(0, 9), st.binary(max_size=6), st.booleans())
def test_a_damaged_file_is_read_or_named_in_one_line(name, at, lost, noise, packed):
    read, text = SOUND[name]
    data = gzip.compress(text.encode(), mtime=0) if packed else text.encode()
    try:
        assert read(File(name, data[:at] + noise + data[at + lost :])).name == name
    except InputError as error:
        assert name in str(error) and "\n" not in str(error)


def test_a_treebank_of_single_words_is_refused():
    with pytest.raises(InputError, match=r"No tree in a\.txt has two words"):
        read_treebank(file("(NP (NN otter))\n(NN panda)\n"))

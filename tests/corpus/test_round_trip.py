"""Whatever `csv.writer` and openpyxl write is read back pair for pair, or refused as in doubt."""

import csv
import io

import openpyxl
from hypothesis import example, given, settings
from hypothesis import strategies as st

from smt.corpus.files import File
from smt.corpus.pairs import read_corpus
from smt.errors import InputError

MARKS = [",", ", ", ";", '"', '""', "'", "\n", "\r\n", "\t", " ", "=", "|", ".", "3", "\\", "<b>"]
NOTES = st.lists(st.sampled_from([*MARKS, "check", "再看"]), max_size=5).map("".join)


def texts(words, marks):
    """Any marks around and between words of one language."""
    parts = st.lists(st.sampled_from([*words, *marks]), max_size=6).map("".join)
    return st.tuples(parts, st.sampled_from(words), parts).map("".join)


ENGLISH = texts(["otter", "eats fish", "Panda", "café"], MARKS)
CHINESE = texts(["水獺", "吃魚", "熊貓"], [*MARKS[:-1], "。", "，", "「"])


@st.composite
def sheets(draw):
    """Rows as they are written, and the pairs in them."""
    pairs = draw(st.lists(st.tuples(ENGLISH, CHINESE), min_size=1, max_size=6))
    rows = [list(pair) for pair in pairs]
    headed = draw(st.booleans())
    if headed:
        rows.insert(0, ["English", "Chinese"])
    if draw(st.booleans()):
        rows = [row[::-1] for row in rows]
    if draw(st.booleans()):
        rows = [["id" if headed and not n else n, *row] for n, row in enumerate(rows)]
    if headed and draw(st.booleans()):
        rows[0].append("note")
        for row in rows[1:]:
            row += draw(st.lists(NOTES, max_size=1))
    return rows, [tuple(" ".join(text.split()) for text in pair) for pair in pairs]


@given(
    sheets(),
    st.sampled_from([(",", "a.csv"), (";", "a.csv"), ("\t", "a.tsv"), ("\t", "a.txt")]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    st.sampled_from(["\r\n", "\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
@example(([["otter", ";水獺"]], [("otter", ";水獺")]), (",", "a.csv"), 0, "\n", "utf-8")
@settings(max_examples=300, deadline=None)
def test_csv_writer(sheet, form, quoting, line_end, encoding):
    (rows, pairs), (delimiter, name), text = sheet, form, io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator=line_end).writerows(rows)
    try:
        corpus = read_corpus(File(name, text.getvalue().encode(encoding)))
    except InputError as error:
        # With no header, `otter,;水獺` has two sound readings. Nothing else may be refused.
        other = {",": ";", ";": ","}[delimiter]
        assert "equally well" in str(error) and "English" not in rows[0]
        assert all(other in "".join(pair) for pair in pairs)
    else:
        assert (corpus.pairs, corpus.skipped) == (pairs, [])


@given(sheets(), st.integers(1, 4), st.integers(1, 4))
@settings(max_examples=25, deadline=None)
def test_openpyxl(sheet, top, left):
    (rows, pairs), book, data = sheet, openpyxl.Workbook(), io.BytesIO()
    for y, row in enumerate(rows, top):
        for x, value in enumerate(row, left):
            cell = book.active.cell(y, x, value)
            if cell.data_type == "f":
                cell.data_type = "s"  # text that begins with =, as Excel keeps it after a '
    book.save(data)
    corpus = read_corpus(File("a.xlsx", data.getvalue()))
    assert (corpus.pairs, corpus.skipped) == (pairs, [])

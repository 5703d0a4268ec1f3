"""Sentence pairs from any file that holds them: the one reader behind every page and command."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from smt.corpus.columns import Columns, find_columns
from smt.corpus.delimited import read_delimited
from smt.corpus.files import File, tidy
from smt.corpus.records import read_records
from smt.corpus.skipped import Skipped, summarise
from smt.corpus.table import Row, Table, is_english
from smt.corpus.tmx import read_tmx
from smt.corpus.workbook import read_workbook
from smt.errors import InputError
from smt.text.characters import has_chinese

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PAIR_ROW = "English and Chinese in columns of their own (parted by a tab, comma or semicolon)"
_SPREADSHEET_ERRORS = {"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#ERROR!"}


class Pair(NamedTuple):
    english: str
    chinese: str


class Corpus(NamedTuple):
    name: str
    layout: str  # how the file was understood, in words
    pairs: list[Pair]
    skipped: list[Skipped]

    @property
    def summary(self) -> str:
        return f"{len(self.pairs):,} pair{'s' * (len(self.pairs) != 1)}. {self.layout}."


def read_pairs(path: str | Path) -> list[Pair]:
    return read_corpus(File.at(path)).pairs


def read_corpus(file: File, need_chinese: bool = True) -> Corpus:
    """Without `need_chinese`, English that has no translation is paired with the empty string."""
    tables = _tables(file)
    found = [(table, find_columns(table.rows, file.name)) for table in tables]
    # A sheet of notes is English too, so it is read only if no sheet has pairs.
    usable = [(table, columns) for table, columns in found if columns]
    paired = [(table, columns) for table, columns in usable if columns.chinese is not None]
    corpus = Corpus(file.name, "", [], [row for table in tables for row in table.skipped])
    layouts = []
    for table, columns in paired or ([] if need_chinese else usable):
        layouts.append(_layout(table, columns))
        sheet = f' on sheet "{table.sheet}"' if table.sheet else ""
        _add(corpus, table.rows, columns, need_chinese, sheet)
    if not any(table.rows or table.skipped for table in tables):
        raise InputError(f"{file.name} is empty.")
    if not layouts:
        wanted = _PAIR_ROW if need_chinese else "English"
        raise _nothing_in(corpus, f"No row has {wanted}.")
    return _checked(corpus._replace(layout="; ".join(layouts)))


def read_parallel(english: File, chinese: File) -> Corpus:
    """Line n of one file translates line n of the other, so a blank line costs only its pair."""
    sides = [list(map(tidy, file.lines())) for file in (english, chinese)]
    lengths = [max((n for n, line in enumerate(side, 1) if line), default=0) for side in sides]
    # A last translation may be missing, unless a gap in the longer file explains the difference.
    has_gap = "" in sides[lengths.index(max(lengths))][: max(lengths)]
    if lengths[0] != lengths[1] and (len(sides[0]) != len(sides[1]) or has_gap):
        raise InputError(
            f"{english.name} has {lengths[0]:,} lines and {chinese.name} has {lengths[1]:,}. "
            "Parallel files must match line for line, blank lines included."
        )
    rows = (Row(n, list(cells)) for n, cells in enumerate(zip(*sides, strict=False), 1))
    corpus = Corpus(f"{english.name} + {chinese.name}", "Two parallel files", [], [])
    _add(corpus, (row for row in rows if any(row.cells)), Columns(0, 1))
    return _checked(corpus)


def _tables(file: File) -> list[Table]:
    if file.unpacked.startswith(_ZIP):
        return read_workbook(file)
    if file.unpacked.startswith(_OLD_OFFICE):
        raise InputError(f"{file.name} is an old or locked Office file. Save it as XLSX or CSV.")
    if re.match(r"\s*<(\?xml|!DOCTYPE tmx|tmx)", file.text):
        return [read_tmx(file)]
    if file.suffix in (".json", ".jsonl", ".ndjson") or re.match(
        r'[\s\[]*[{\[]\s*"', file.text[:99]
    ):
        return [read_records(file)]
    return [read_delimited(file)]


def _add(
    corpus: Corpus,
    rows: Iterable[Row],
    columns: Columns,
    need_chinese: bool = True,
    sheet: str = "",
) -> None:
    header = columns.header
    for row in rows:
        if header and row.cells == header.cells:
            continue
        english, chinese = row.cell(columns.english), row.cell(columns.chinese)
        if not has_chinese(chinese) and has_chinese(english) and is_english(chinese):
            english, chinese = chinese, english
        if header and row.line < header.line:
            reason = "above the header"
        elif english in _SPREADSHEET_ERRORS:
            reason = "with a spreadsheet error"
        elif not is_english(english):
            reason = "with no English"
        elif not has_chinese(chinese) and (need_chinese or chinese):
            reason = "with no Chinese"
        else:
            corpus.pairs.append(Pair(english, chinese))
            continue
        corpus.skipped.append(Skipped(row.line, reason + sheet))


def _layout(table: Table, columns: Columns) -> str:
    kind = f'{table.kind} sheet "{table.sheet}"' if table.sheet else table.kind
    if columns.chinese is None:
        return "English with no translations"
    if table.kind == "TMX":
        return kind
    english, chinese = (
        f'"{columns.header.cell(column)}"' if columns.header else f"column {column + 1}"
        for column in (columns.english, columns.chinese)
    )
    return f"{kind}: English in {english}, Chinese in {chinese}"


def _checked(corpus: Corpus) -> Corpus:
    corpus.skipped.sort()
    if not corpus.pairs:
        raise _nothing_in(corpus)
    return corpus


def _nothing_in(corpus: Corpus, *causes: str) -> InputError:
    sentences = [f"Found no pairs in {corpus.name}.", *causes, *summarise(corpus.skipped)]
    return InputError(" ".join(sentences))

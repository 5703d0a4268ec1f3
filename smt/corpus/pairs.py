"""Sentences from any file that holds them: the readers behind every page and command."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from smt.corpus.columns import (
    ESCAPE,
    SENTENCE_END,
    Choice,
    Layout,
    Row,
    Table,
    find_header,
    find_layout,
    is_english,
)
from smt.corpus.files import File, Skipped, summarise, tidy
from smt.corpus.formats import SUBTITLES, column_of_lines, format_of, read_tables
from smt.errors import InputError
from smt.text.characters import has_chinese

_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")


class Pair(NamedTuple):
    english: str
    chinese: str


class Corpus(NamedTuple):
    name: str
    layout: str  # how the file was understood, in words
    pairs: list[Pair]
    skipped: list[Skipped]
    rows: list[Pair | None]  # the pairs in place, with `None` for a blank or skipped row
    tables: tuple[Layout, ...] = ()

    @property
    def summary(self) -> str:
        return f"{len(self.pairs):,} {'pair' if len(self.pairs) == 1 else 'pairs'}. {self.layout}."


class UsageText(NamedTuple):
    name: str
    lines: list[str]
    skipped: list[Skipped]


class ColumnError(InputError):
    """Choosing columns would mend it. Each page and command adds to `cause` how that is done."""

    def __init__(self, cause: str, tables: tuple[Layout, ...] = ()) -> None:
        super().__init__(cause, tables)
        self.cause, self.tables = cause, tables

    def __str__(self) -> str:
        return f"{self.cause} Choose with english_column=, chinese_column= or sheet=."


def read_pairs(
    path: str | Path,
    *,
    english_column: str | int | None = None,
    chinese_column: str | int | None = None,
    sheet: str | None = None,
) -> list[Pair]:
    """A column is given by its heading, its letter, or its number from 1."""
    return read_corpus(File.at(path), True, [Choice(english_column, chinese_column, sheet)]).pairs


def read_corpus(file: File, need_chinese: bool = True, choices: Sequence[Choice] = ()) -> Corpus:
    """Without `need_chinese`, English that has no translation is paired with the empty string."""
    tables = read_tables(file)
    corpus = Corpus(file.name, "", [], [row for table in tables for row in table.skipped], [])
    tables = [table for table in tables if table.rows]
    if not tables:
        raise _no_pairs(corpus) if corpus.skipped else InputError(f"{file.name} is empty.")
    sheets = [table.sheet for table in tables]
    for sheet in (choice.sheet for choice in choices):
        if sheet not in (None, *sheets):
            only = f", only {', '.join(sheets)}" if any(sheets) else ""
            raise ColumnError(f'{file.name} has no sheet "{sheet}"{only}.')
    descriptions, doubts, lacks = [], [], []
    for table in tables:
        where = f' on sheet "{table.sheet}"' if len(tables) > 1 else ""
        choice = next((c for c in choices or [Choice()] if c.sheet in (None, table.sheet)), None)
        if choice is None:
            reason = f'on sheet "{table.sheet}", which was not chosen'
            corpus.skipped.extend(Skipped(row.line, reason) for row in table.rows)
            continue
        if table.header and not table.body and len(tables) == 1:
            raise InputError(f"{file.name} has a header, but no rows under it.")
        try:
            layout = find_layout(table, choice, need_chinese)
        except LookupError as error:
            lacks.append(f"{file.name}{where} {error}.")
            reason = f"{where[1:]}, which lacks the chosen column"
            corpus.skipped.extend(Skipped(row.line, reason) for row in table.rows)
            continue
        corpus = corpus._replace(tables=(*corpus.tables, layout))
        if layout.doubt:
            doubts.append(f"In {file.name}{where}, {layout.doubt}.")
        elif _add(corpus, table, layout, need_chinese, where):
            descriptions.append(f"{table.kind}{where}: {layout.description}")
    if doubts or (lacks and not corpus.pairs):
        raise ColumnError(" ".join(doubts or lacks[:1]), corpus.tables)
    if not corpus.pairs:
        raise _no_pairs(corpus)
    corpus.skipped.sort()
    return corpus._replace(layout="; ".join(descriptions))


def read_parallel(english: File, chinese: File, *, need_chinese: bool = True) -> Corpus:
    """Line n of one file translates line n of the other, so a blank line costs only its pair."""
    sides = [_side(english), _side(chinese)]
    lengths = [max((n for n, line in enumerate(side, 1) if line), default=0) for side in sides]
    # A last translation may be missing, unless a gap in the longer file explains the difference.
    has_gap = "" in sides[lengths.index(max(lengths))][: max(lengths)]
    if lengths[0] != lengths[1] and (min(map(len, sides)) < max(lengths) or has_gap):
        raise InputError(
            f"{english.name} has {lengths[0]:,} lines and {chinese.name} has {lengths[1]:,}. "
            "Parallel files must match line for line, blank lines included."
        )
    lines = enumerate(zip(*sides, strict=False), 1)
    table = Table("Two parallel files", [Row(n, [*cells]) for n, cells in lines if any(cells)])
    corpus = Corpus(f"{english.name} + {chinese.name}", table.kind, [], [], [])
    _add(corpus, table, Layout("", {}, [1], [2]), need_chinese, "")
    corpus.rows.extend([None] * (min(map(len, sides)) - max(lengths)))
    if not corpus.pairs:
        raise _no_pairs(corpus)
    return corpus


def read_usage(file: File) -> UsageText:
    """Chinese with no translation, raw or segmented: a text's lines, or a table's column."""
    usage = UsageText(file.name, [], [])
    if format_of(file) in ("", SUBTITLES) and file.suffix not in (".csv", ".tsv"):
        lines = list(enumerate(column_of_lines(file), 1))
    else:
        lines = []
        for table in read_tables(file):
            numbers = find_layout(table, Choice(english=0), need_chinese=False).chinese
            between = table.separator or " "
            lines += [(row.line, between.join(map(row.cell, numbers))) for row in table.body]
            usage.skipped.extend(table.skipped)
    for number, line in lines:
        if has_chinese(line):
            usage.lines.append(_unescaped(line))
        elif line:
            usage.skipped.append(Skipped(number, "with no Chinese"))
    if not usage.lines:
        raise InputError(f"Found no Chinese in {file.name}.")
    return usage


def _side(file: File) -> list[str]:
    kind = format_of(file)
    if not kind and file.suffix in (".csv", ".tsv"):
        rows = read_tables(file)[0].rows
        if 2 * sum(sum(map(bool, row.cells)) > 1 for row in rows) > len(rows):
            kind = "a table of several columns" if file.suffix == ".tsv" or _has_ids(rows) else ""
    if kind not in ("", SUBTITLES):
        raise InputError(f"{file.name} is {kind}, but a parallel file is a sentence a line.")
    return column_of_lines(file)


def _has_ids(rows: list[Row]) -> bool:
    return find_header(rows) is not None or all(row.cells[0].isdigit() for row in rows)


def _add(corpus: Corpus, table: Table, layout: Layout, need_chinese: bool, where: str) -> bool:
    """Every row but the header becomes a pair, or is skipped with its reason. Were there pairs?"""
    header, numbers = table.header, (*layout.english, *layout.chinese)
    width = len(header.cells) if header else _usual_width(table.rows)
    rows: list[Pair | None] = []
    place = 0
    for row in table.rows:
        rows += [None] * ((row.place or row.line) - place - 1)
        place = row.place or row.line
        if header and row.cells == header.cells:
            continue
        english, chinese = map(row.cell, numbers)
        if not has_chinese(chinese) and has_chinese(english) and is_english(chinese):
            english, chinese = chinese, english
        if header and row.line < header.line:
            reason = "above the header"
        elif table.separator and any(row.cells[width:]) and _is_cut(row, *numbers):
            reason = f'with a "{table.separator}" too many (put such a sentence in quotation marks)'
        elif _SPREADSHEET_ERROR.fullmatch(english) or _SPREADSHEET_ERROR.fullmatch(chinese):
            reason = "with a spreadsheet error"
        elif not is_english(english):
            reason = "with no English"
        elif not has_chinese(chinese) and (need_chinese or chinese):
            reason = "with no Chinese"
        else:
            rows.append(Pair(english, _unescaped(chinese)))
            continue
        rows.append(None)
        corpus.skipped.append(Skipped(row.line, reason + where))
    rows += [None for row in table.skipped if row.line > place]
    corpus.pairs.extend(filter(None, rows))
    if any(rows):
        corpus.rows.extend(rows)
    return any(rows)


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    common = (width for width, count in widths.items() if 4 * count > widths.total())
    return min(common, default=min(widths, default=1))


def _is_cut(row: Row, english: int, chinese: int) -> bool:
    """Whether the extra cell of a row that is too wide is the rest of a sentence, and no note."""
    first, last = sorted((english, chinese))
    if first and has_chinese(row.cell(first)) == has_chinese(row.cell(last)):
        return True
    if SENTENCE_END.search(row.cell(last)) or not row.cell(last + 1):
        return False
    same_language = has_chinese(row.cell(last)) == has_chinese(row.cell(last + 1))
    return same_language or SENTENCE_END.search(row.cell(first)) is not None


def _unescaped(chinese: str) -> str:
    """Without Moses's escapes. In English, the tokeniser reads them."""
    if "&" not in chinese and "@" not in chinese:
        return chinese
    # `html.unescape` alone would also turn the `&copy=1` of an address into a sign.
    plain = ESCAPE.sub(lambda escape: html.unescape(html.unescape(escape[0])), chinese)
    return tidy(plain.replace(" @-@ ", "-"))


def _no_pairs(corpus: Corpus) -> InputError:
    """If there are columns to choose from, another choice may find some."""
    table = max(corpus.tables, key=lambda t: (t.is_paired, len(t.titles)), default=None)
    if table is None or table.is_paired:
        cause = " ".join(summarise(corpus.skipped))
    elif len(table.titles) > 1:
        has_english = any(row.reason.startswith("with no Chinese") for row in corpus.skipped)
        missing = "Chinese translations" if has_english else "English sentences"
        cause = f"No row has {missing} in {' or '.join(table.titles.values())}."
    elif any(table.english):
        cause = "No row has English and Chinese in columns, parted by a tab, comma, semicolon or =."
    else:
        cause = "No row has English, parted from any Chinese by a tab, comma, semicolon or =."
    cause = f"Found no pairs in {corpus.name}. {cause}"
    if sum(len(table.titles) for table in corpus.tables) > 1:
        return ColumnError(cause, corpus.tables)
    return InputError(cause)


def read_replacements(file: File) -> list[tuple[str, str]]:
    """Rows of a Chinese word and the word to write for it. Any further columns are notes, and a
    line with no Chinese is a heading."""
    rows = []
    for number, line in enumerate(file.lines(), 1):
        separator = next((mark for mark in "\t,;，；" if mark in line), None)
        cells = (tidy(cell).strip('"') for cell in line.split(separator) if has_chinese(line))
        words = [cell for cell in cells if cell]
        if len(words) == 1:
            raise InputError(f"Line {number:,} of {file.name} is not a word and its replacement.")
        if words:
            rows.append((words[0], words[1]))
    if not rows:
        raise InputError(f"{file.name} has no Chinese word to replace.")
    return rows

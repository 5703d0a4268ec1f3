"""A file's pairs with its unusable rows kept in place, for whatever matches it line for line."""

from smt.corpus.files import File, tidy
from smt.corpus.formats import read_tables
from smt.corpus.pairs import Corpus, Pair
from smt.errors import InputError


def every_row(corpus: Corpus, *files: File) -> list[Pair | None]:
    """Each row but the header, with `None` for one that is blank or was skipped.

    `corpus` was read from `files`, which are one file of pairs or two parallel ones.
    """
    cells, blank = _parallel_rows(*files) if len(files) == 2 else _rows(files[0])
    skipped = {row.line for row in corpus.skipped}
    usable = [line for line in cells if line not in skipped]
    if len(usable) > len(corpus.pairs):
        header = cells[usable[0]]
        usable = [line for line in usable if cells[line] != header]
    if len(usable) == len(corpus.pairs):
        pair_at = dict(zip(usable, corpus.pairs, strict=True))
        return [pair_at.get(line) for line in sorted({*usable, *skipped, *blank})]
    if skipped:
        raise InputError(
            f"{corpus.name} has rows that cannot be used, and their places among the others are "
            "unclear. Remove them, or save the pairs as one table."
        )
    return list(corpus.pairs)


Rows = tuple[dict[int, list[str]], set[int]]
"""The cells of each row by its line, and the lines of blank rows."""


def _rows(file: File) -> Rows:
    tables = [table for table in read_tables(file) if table.rows]
    if len(tables) > 1:  # Every sheet counts its rows from 1.
        return {}, set()
    cells = {row.line: row.cells for row in tables[0].rows}
    filled = {*cells, *(row.line for row in tables[0].skipped)}
    gaps = set(range(1, max(filled))) - filled
    is_workbook = tables[0].sheet or tables[0].kind == "XLSX"
    if gaps and not is_workbook:
        # Where a row spreads over several lines, a gap in the numbers is no blank row.
        lines = file.lines()
        if any(any(map(str.isalnum, line)) for n, line in enumerate(lines, 1) if n not in filled):
            return cells, set()
    return cells, gaps


def _parallel_rows(english: File, chinese: File) -> Rows:
    lines = enumerate(zip(english.lines(), chinese.lines(), strict=False), 1)
    rows = {number: list(map(tidy, sides)) for number, sides in lines}
    cells = {number: sides for number, sides in rows.items() if any(sides)}
    return cells, set(rows) - set(cells)

"""TSV and CSV, with or without quoting.

Sentences hold quotation marks of their own, and one that opens a cell and never closes makes
Python's `csv` swallow the rows below. So here a cell counts as quoted only if it is well formed,
and every other quotation mark is text.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from smt.corpus.files import File, tidy
from smt.corpus.skipped import Skipped
from smt.corpus.table import MOST_COLUMNS, Row, Table, chinese_share, is_english
from smt.text.characters import has_chinese

_TAB = "\t"
_KINDS = {
    _TAB: "TSV",
    "|||": 'Split at "|||"',
    "=": 'Split at "="',
    ";": "CSV with semicolons",
    ",": "CSV",
}
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 100_000
_MOST_LINES_IN_ROW = 20


def read_delimited(file: File) -> Table:
    lines = file.lines()
    separator = _separator(file)
    # Tab-separated corpora seldom quote, and then a quoted cell is somebody speaking.
    quoting = separator != _TAB or _mostly_quotes_cells(file.text)
    rows = list(_rows(lines, separator, quoting))
    if separator == _TAB or not rows:
        return Table(_KINDS[separator], rows)
    # A comma that should have been quoted would cut a sentence short without anyone's noticing.
    widths = Counter(len(row.cells) for row in rows if any(map(has_chinese, row.cells)))
    common = (width for width, count in widths.items() if width > 1 and 4 * count > widths.total())
    width = min(common, default=MOST_COLUMNS)
    reason = f'with a "{separator}" too many (put such a sentence in quotation marks)'
    return Table(
        _KINDS[separator],
        [row for row in rows if not any(row.cells[width:])],
        tuple(Skipped(row.line, reason) for row in rows if any(row.cells[width:])),
    )


def _separator(file: File) -> str:
    """The one that most cleanly parts English from Chinese. A tab is seldom an accident."""
    lines = file.text[:_SAMPLE_CHARACTERS].splitlines()
    samples = {each: list(islice(_rows(lines, each, True), _SAMPLE_ROWS)) for each in _KINDS}
    scores = {
        each: sum(
            max(map(chinese_share, row.cells))
            for row in rows
            if len(row.cells) > 1 and any(map(is_english, row.cells))
        )
        for each, rows in samples.items()
    }
    scores[_TAB] *= 2
    best = max(scores, key=scores.__getitem__)
    if 5 * scores[best] > len(samples[best]):  # not just one sentence that quotes some Chinese
        return best
    # With no Chinese to go by, a comma separates only if every row of a .csv has as many.
    for each in ",;" if file.suffix == ".csv" else "":
        widths = {len(row.cells) for row in samples[each]}
        if len(samples[each]) > 1 and len(widths) == 1 and widths != {1}:
            return each
    return _TAB


def _mostly_quotes_cells(text: str) -> bool:
    cells = [cell for cell in re.split("[\t\r\n]", text[: 10 * _SAMPLE_CHARACTERS]) if '"' in cell]
    quoted = sum(re.fullmatch(r'"(?:[^"]|"")*+"|"[^"]*|[^"]*"', cell) is not None for cell in cells)
    return 2 * quoted > len(cells)


def _rows(lines: list[str], separator: str, quoting: bool) -> Iterator[Row]:
    between = re.escape(separator)
    cell = re.compile(rf'(?: *"((?:[^"]|"")*+)" *|(.*?))(?:({between})|$)', re.MULTILINE)
    resume = 0
    for index, line in enumerate(lines):
        if not line or index < resume:
            continue
        if quoting and '"' in line:
            ahead = "\n".join(lines[index : index + _MOST_LINES_IN_ROW])
            cells = _quoted_cells(ahead, cell, separator)
            resume = index + 1 + sum(text.count("\n") for text in cells)
        else:
            cells = _plain_cells(line, separator)
        cells = list(map(tidy, cells))
        if any(cells):
            yield Row(index + 1, cells)


def _plain_cells(line: str, separator: str) -> list[str]:
    """In a typed `Yes, please.,好`, the space shows that the first comma is the sentence's own."""
    if separator in ",;" and line.count(f"{separator} ") < line.count(separator):
        own = rf"(?<=[A-Za-z]){separator} [A-Za-z\d]"
        return re.split(f"(?!{own}){separator}", line, maxsplit=MOST_COLUMNS)
    return line.split(separator, MOST_COLUMNS)


def _quoted_cells(text: str, cell: re.Pattern[str], separator: str) -> list[str]:
    """The cells of the first row in `text`."""
    cells: list[str] = []
    at = 0
    while len(cells) < MOST_COLUMNS and (match := cell.match(text, at)):
        quoted, plain, more = match.groups()
        if quoted is not None and _holds_a_pair(quoted, separator):
            return [*cells, *text[at:].partition("\n")[0].split(separator, MOST_COLUMNS)]
        cells.append(plain if quoted is None else quoted.replace('""', '"'))
        if not more:
            break
        at = match.end()
    return cells


def _holds_a_pair(quoted: str, separator: str) -> bool:
    """Whether two stray marks, not a spreadsheet, put these quotes here."""
    spans = separator in quoted and ("\n" in quoted or separator == _TAB)
    return spans and has_chinese(quoted) and chinese_share(quoted) < 1

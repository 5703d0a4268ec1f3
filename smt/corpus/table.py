"""What every kind of pair file is read into, and how to tell a cell's language."""

import re
from typing import NamedTuple

from smt.corpus.skipped import Skipped
from smt.text.characters import HAN, has_chinese

MOST_COLUMNS = 50

_HAN = re.compile(f"[{HAN}]")
_LATIN_WORD = re.compile("[A-Za-zＡ-Ｚａ-ｚ]+")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Table(NamedTuple):
    kind: str  # such as "CSV"
    rows: list[Row]  # none of them empty
    skipped: tuple[Skipped, ...] = ()
    sheet: str = ""


def chinese_share(text: str) -> float:
    """Chinese characters as a share of those and the words in Latin letters."""
    han = len(_HAN.findall(text))
    return han and han / (han + len(_LATIN_WORD.findall(text)))


def is_english(text: str) -> bool:
    """An English sentence may quote some Chinese."""
    if has_chinese(text):
        return chinese_share(text) < 0.5
    return _LATIN_WORD.search(text) is not None

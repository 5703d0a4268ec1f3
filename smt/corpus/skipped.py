"""Rows that were left out, so that the user can find and mend them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

_LINES_NAMED = 8


class Skipped(NamedTuple):
    line: int
    reason: str  # it follows "Skipped 3 rows"


def summarise(skipped: Iterable[Skipped]) -> list[str]:
    """One sentence for each reason: `Skipped 2 rows with no Chinese: lines 4, 9.`"""
    lines: dict[str, list[int]] = defaultdict(list)
    for line, reason in skipped:
        lines[reason].append(line)
    return [_sentence(reason, numbers) for reason, numbers in lines.items()]


def _sentence(reason: str, lines: list[int]) -> str:
    plural = "s" * (len(lines) > 1)
    named = ", ".join(map(str, lines[:_LINES_NAMED]))
    rest = f" and {len(lines) - _LINES_NAMED:,} more" if len(lines) > _LINES_NAMED else ""
    return f"Skipped {len(lines):,} row{plural} {reason}: line{plural} {named}{rest}."

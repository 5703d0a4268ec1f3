"""Typed Chinese as the chart takes it: Traditional, in short sentences that end with a stop."""

import re
from collections.abc import Iterator

from smt.model.model import Model
from smt.text.characters import characters

LONGEST_CHINESE = 30  # characters; the chart's work grows with the cube of this
_STOPS, _PAUSES = "。？！", "，；：、"
_ASKS = re.compile(r"[嗎呢]$|([誰哪]|幾[點歲]|[什甚怎]麼|多[少久])(?!.?[都也])|(.)[不沒]\2")


def chinese_sentences(text: str) -> Iterator[list[str]]:
    from smt.text.chinese import normalize  # It loads OpenCC, which English input never needs.

    for line in text.splitlines():
        for sentence in re.findall(f"[^{_STOPS}]+[{_STOPS}」』）]*", normalize(line)):
            yield characters(sentence)


def clauses(model: Model, units: list[str]) -> Iterator[list[str]]:
    """A sentence, in parts if it is too long: cut at a pause, or else between two words."""
    while len(units) > LONGEST_CHINESE:
        pauses = [at + 1 for at in range(1, LONGEST_CHINESE) if units[at] in _PAUSES]
        words = model.glossary.split(" ".join(units[: LONGEST_CHINESE * 2 // 3]))
        cut = max(pauses, default=len(characters(" ".join(words[:-1]))))
        yield _with_a_stop(units[:cut])
        units = units[cut:]
    yield _with_a_stop(units)


def _with_a_stop(units: list[str]) -> list[str]:
    """Nearly every tree in training has one, and it tells a question from a statement."""
    if units[-1] in _PAUSES and len(units) > 1:
        units = units[:-1]
    if any(unit in _STOPS for unit in units[-2:]) or units[-1] == "…":
        return units
    return [*units, "？" if _ASKS.search("".join(units)) else "。"]

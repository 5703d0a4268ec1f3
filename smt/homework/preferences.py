"""How good a metric is: how often it agrees with labelled preferences between two translations.

    agreement = (right + tied / 2) / all

A tie counts half, as a coin would. This is Kendall's tau, rescaled to run from 0 to 100.
"""

from collections.abc import Callable, Iterable, Sequence
from math import isclose
from typing import NamedTuple

from smt.corpus.files import read_lines
from smt.decoding.plugins import numeric
from smt.errors import InputError
from smt.homework.notebooks import FOLDER


class Preference(NamedTuple):
    english: str
    reference: str
    better: str
    worse: str
    better_method: str = ""  # which wrote it
    worse_method: str = ""


class Agreement(NamedTuple):
    right: list[Preference]
    tied: list[Preference]
    wrong: list[Preference]

    @property
    def percent(self) -> float:
        return 100 * (len(self.right) + len(self.tied) / 2) / sum(map(len, self))

    def __repr__(self) -> str:
        counts = f"{len(self.right)} right, {len(self.tied)} tied, {len(self.wrong)} wrong"
        return f"agreement = {self.percent:.1f}% ({counts})"


def agreement(
    metric: Callable[[str, str], float], preferences: Iterable[Sequence[str]]
) -> Agreement:
    """`metric(translation, reference)` is higher for a better translation. A preference is
    (english, reference, better, worse)."""
    measure, found = numeric("metric", metric), Agreement([], [], [])
    for number, row in enumerate(preferences, 1):
        if not (isinstance(row, list | tuple) and 4 <= len(row) <= len(Preference._fields)):
            raise InputError(f"Preference {number:,} is not (english, reference, better, worse).")
        one = Preference(*row)
        better, worse = measure(one.better, one.reference), measure(one.worse, one.reference)
        if isclose(better, worse):
            found.tied.append(one)
        else:
            (found.right if better > worse else found.wrong).append(one)
    if not any(found):
        raise InputError("There are no preferences to agree with.")
    return found


def labelled_preferences() -> list[Preference]:
    """Model-labelled. The outputs are stored with the labels, so retraining changes nothing."""
    return [Preference(*line.split("\t")) for line in read_lines(FOLDER / "preferences.tsv")]

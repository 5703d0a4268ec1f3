"""The order model's opinion of one sentence, summed over any two spans in constant time."""

import numpy as np

from smt.arrays import Floats


class WordOrder:
    def __init__(self, odds: Floats) -> None:
        """`odds[i, j]`, for i < j, is the log odds that Chinese puts word j before word i."""
        totals = np.zeros((len(odds) + 1, len(odds) + 1))
        # Undoing a reversal loses what making it gained.
        totals[1:, 1:] = (odds - odds.T).cumsum(axis=0).cumsum(axis=1)
        self._totals: list[list[float]] = totals.tolist()

    def reversal(self, start: int, end: int, other_start: int, other_end: int) -> float:
        """What is gained when the other span, now second in the Chinese, goes first."""
        above, below = self._totals[start], self._totals[end]
        return below[other_end] - below[other_start] - above[other_end] + above[other_start]

    def overtaking(self, skipped: int, start: int, end: int) -> float:
        """What is gained when a span goes before the earlier words whose bits are in `skipped`."""
        total = 0.0
        while skipped:
            lowest = skipped & -skipped
            beyond = (skipped + lowest) & ~skipped  # The carry runs to the end of a run of words.
            total += self.reversal(lowest.bit_length() - 1, beyond.bit_length() - 1, start, end)
            skipped -= beyond - lowest
        return total

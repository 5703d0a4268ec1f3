"""How much work the searches of one text may do.

Some short texts have very many readings. So each sentence earns work by its characters, at a rate
somewhat above what prose needs, and leaves what it does not use to the sentences after it. A search
that runs out takes its cheapest way to the end, and the trace says that it is a best effort.

Work is counted and never timed, so the same text always gives the same translation. Each search
has its own unit and rate. `benchmarks/worst.py` shows how well they hold.
"""

from collections.abc import Iterable
from math import inf

# Characters' worth that a text begins with, so that one hard sentence is searched in full.
LEAST_HEAD_START, HEAD_START = 30, 100


class Budget:
    """Until it is first opened, it has no limit."""

    def __init__(self, length: int = 0, head_start: int = HEAD_START) -> None:
        """`length` is that of the whole text."""
        self._length, self._head_start = length, head_start
        self.left = inf
        self.ran_out = False  # whether this sentence was refused any work

    def open(self, words: Iterable[str], rate: float, most: float = inf) -> Budget:
        """Begin a sentence. The whole text gets `most` at most, which bounds its record's size."""
        characters = sum(map(len, words))
        length = max(self._length, characters)
        head_start = min(self._head_start, LEAST_HEAD_START + length)
        rate = min(rate, most / (head_start + length))
        if self.left == inf:
            self.left = rate * head_start
        self.left += rate * characters
        self.ran_out = False
        return self

    def spend(self, work: float) -> None:
        self.left -= work

    def allows(self, work: float = 0) -> bool:
        """Ask only about work that would then be done, since a refusal marks the result."""
        if work > self.left:
            self.ran_out = True
        return work <= self.left

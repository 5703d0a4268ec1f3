"""P(outcome | context), where a context is a row of facts with the most telling first.

    P(x | a b c) = the stored probability, if x was seen after a b c
                 = backoff(a b c) * P(x | a b), if not

So a rare head word falls back on its tag. `smt.training.conditional` estimates the numbers.
"""

import math
from functools import lru_cache
from heapq import nlargest
from itertools import islice

import numpy as np

from smt.arrays import Arrays, offsets
from smt.model.strings import Strings, unpack

type Context = tuple[str, ...]
type Event = tuple[Context, str]  # a context and its outcome
type Levels = tuple[tuple[dict[str, float], float], ...]


class Conditional:
    """Probabilities are natural logarithms."""

    def __init__(self, arrays: Arrays) -> None:
        self._vocabulary = unpack(arrays["vocabulary"])
        self._contexts = Strings(arrays["contexts"])
        self._first = offsets(arrays["sizes"]).astype(np.int32).data
        self._outcomes, self._logs = arrays["outcomes"], arrays["log_probabilities"]
        self._backoffs = arrays["backoffs"]
        if not (
            len(self._contexts) == len(self._backoffs) == len(arrays["sizes"])
            and self._first[-1] == len(self._outcomes) == len(self._logs)
            and self._outcomes.max() < len(self._vocabulary)
        ):
            raise ValueError("the arrays of a conditional table do not agree")
        self._unseen = -math.log(len(self._vocabulary) + 1)
        self._levels = lru_cache(maxsize=20_000)(self._find_levels)

    def score(self, context: Context, outcome: str) -> float:
        total = 0.0
        for seen, backoff in self._levels(context):
            if outcome in seen:
                return total + seen[outcome]
            total += backoff
        return total + self._unseen

    def saw(self, context: Context, outcome: str) -> bool:
        """Whether the outcome was met after as much of this context as is known."""
        return any(outcome in seen for seen, _ in self._levels(context)[:1])

    def likeliest(self, context: Context, most: int) -> list[tuple[str, float]]:
        """Each context's outcomes are stored likeliest first, so only the first few can win."""
        outcomes = dict.fromkeys(x for seen, _ in self._levels(context) for x in islice(seen, most))
        scored = ((outcome, self.score(context, outcome)) for outcome in outcomes)
        return nlargest(most, scored, key=lambda pair: pair[1])

    def _find_levels(self, context: Context) -> Levels:
        """What was seen after this context and each shorter one, with their back-off weights."""
        shorter = self._levels(context[:-1]) if len(context) > 1 else ()
        index = self._contexts.find("\t".join(context))
        if index is None:
            return shorter
        rows = slice(self._first[index], self._first[index + 1])
        outcomes = map(self._vocabulary.__getitem__, self._outcomes[rows].tolist())
        seen = dict(zip(outcomes, self._logs[rows].tolist(), strict=True))
        return ((seen, float(self._backoffs[index])), *shorter)

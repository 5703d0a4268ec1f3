"""Ranking a forest with an n-gram model, of Chinese characters or of English words.

A phrase is first scored as if nothing came before it, and scored again when something does.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from smt.model.ngrams import NO_CONTEXT, NgramModel
from smt.syntax.forest import Item

Symbols = tuple[Any, ...]


class Run(NamedTuple):
    symbols: Symbols
    usage: float  # their log-probability


class NgramRanking:
    """For one sentence."""

    def __init__(self, usage: NgramModel, weight: float) -> None:
        self._usage, self._weight = usage, weight
        self._known: dict[tuple[Any, Symbols], tuple[float, Any]] = {}

    def join(
        self,
        rule: Any,
        parts: Sequence[Item],
        output: Iterable[int | Symbols],
        own: float,
        whole: bool,
    ) -> Item:
        """`output` is symbols and the numbers of parts, in order. `own` is the rule's score.

        A `whole` sentence is scored from its start to its end.
        """
        symbols: Symbols = ()
        usage, context = 0.0, self._usage.start if whole else NO_CONTEXT
        more: Any
        for more in (*output, self._usage.end) if whole else output:
            if isinstance(more, int):
                part = parts[more]
                own += part.score - self._weight * part.made.usage
                more = part.made.symbols
            if (known := self._known.get((context, more))) is None:
                known = self._known[context, more] = self._usage.score(context, more)
            symbols += more
            usage += known[0]
            context = known[1]
        score = own + self._weight * usage
        return Item(score, score, symbols, Run(symbols, usage), rule, parts)

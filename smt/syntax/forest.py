"""A forest: very many trees that share their parts, and the search for the best of them.

A node is one thing found over one span, and each of its edges is one way of making it. A language
model's score does not add up edge by edge, so each node keeps only its few best items, found by
cube pruning (Chiang 2007): try the best parts first, then the neighbours of whatever did well.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from operator import attrgetter
from typing import Any, NamedTuple

from smt.model.ngrams import NO_CONTEXT, NgramModel


class Edge(NamedTuple):
    rule: Any  # None passes its one part on unchanged
    parts: tuple[Node, ...]


class Node:
    __slots__ = ("edges",)

    def __init__(self, *edges: Edge) -> None:
        self.edges = list(edges)


class Item(NamedTuple):
    """One way of making a node, all the way down."""

    priority: float  # the score, plus an estimate of the future cost
    score: float
    state: Hashable  # items with the same state are recombined
    made: Any
    rule: Any
    parts: Sequence[Item]

    def all_parts(self) -> Iterator[Item]:
        """Itself, and then everything below it from left to right."""
        yield self
        for part in self.parts:
            yield from part.all_parts()


type Combine = Callable[[Any, Sequence[Item]], Item]
"""Applies an edge's rule to one item of each of its parts."""


def rank(
    root: Node, combine: Combine, most: int, alike: int = 1, margin: float = 12.0
) -> list[Item]:
    """The best items of `root`, best first.

    Each node tries `most` items, and keeps `alike` in each state, within `margin` of its best.
    """
    ranked: dict[Node, list[Item]] = {}

    def items_of(node: Node) -> list[Item]:
        if node not in ranked:
            choices = [[items_of(part) for part in edge.parts] for edge in node.edges]
            ranked[node] = _best_in_each_state(_cube(node, choices, combine, most, margin), alike)
        return ranked[node]

    best = items_of(root)
    ranked.clear()  # `items_of` refers to itself, so only the garbage collector would free this.
    return best


def _cube(
    node: Node, choices: list[list[list[Item]]], combine: Combine, most: int, margin: float
) -> list[Item]:
    heap: list[tuple[float, int, tuple[int, ...], Item]] = []

    def push(edge: int, picks: tuple[int, ...]) -> None:
        parts = list(map(list.__getitem__, choices[edge], picks, strict=True))
        rule = node.edges[edge].rule
        item = parts[0] if rule is None else combine(rule, parts)
        heappush(heap, (-item.priority, edge, picks, item))

    for edge, lists in enumerate(choices):
        push(edge, (0,) * len(lists))
    found: list[Item] = []
    while heap and len(found) < most:
        _, edge, picks, item = heappop(heap)
        if found and item.priority < found[0].priority - margin:
            break
        found.append(item)
        # Stepping only up to the first part that has already moved reaches each choice once.
        for part, pick in enumerate(picks):
            if pick + 1 < len(choices[edge][part]):
                push(edge, (*picks[:part], pick + 1, *picks[part + 1 :]))
            if pick:
                break
    return found


def _best_in_each_state(items: list[Item], alike: int) -> list[Item]:
    if len(items) == 1:
        return items
    met: dict[Hashable, int] = {}
    kept = []
    for item in sorted(items, key=attrgetter("priority"), reverse=True):
        met[item.state] = times = met.get(item.state, 0) + 1
        if times <= alike:
            kept.append(item)
    return kept


type Symbols = tuple[Any, ...]


class Output(NamedTuple):
    symbols: Symbols
    log_probability: float  # of those, by the language model


class NgramRanking:
    """Ranks one sentence's forest with an n-gram model, of Chinese characters or English words.

    A phrase is first scored as if nothing came before it, and scored again when something does.
    """

    def __init__(self, ngrams: NgramModel, weight: float) -> None:
        self._ngrams, self._weight = ngrams, weight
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
        log_probability, context = 0.0, self._ngrams.start if whole else NO_CONTEXT
        more: Any
        for more in (*output, self._ngrams.end) if whole else output:
            if isinstance(more, int):
                part = parts[more]
                own += part.score - self._weight * part.made.log_probability
                more = part.made.symbols
            if (known := self._known.get((context, more))) is None:
                known = self._known[context, more] = self._ngrams.score(context, more)
            symbols += more
            log_probability += known[0]
            context = known[1]
        score = own + self._weight * log_probability
        return Item(score, score, symbols, Output(symbols, log_probability), rule, parts)

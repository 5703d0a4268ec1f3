"""From a chart to a pruned forest: only the edges that some nearly best tree uses.

The chart knows the best score of every entry. Working down from the root, each way of making an
entry therefore knows how far its best tree trails the best of all, and is kept if that is little.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Any, NamedTuple

from smt.syntax.chart import WRAPS, Chart
from smt.syntax.forest import Edge, Node
from smt.syntax.recipes import Recipe, slot, slot_tree, symbol
from smt.text.trees import FRAGMENTS, ROOT, Tree

GATHER = "gather"  # the rule of an edge that only lines up phrases for a recipe's slots
FRAGMENT_COST = 6.0
_PATTERN = -1


class Entry(NamedTuple):
    start: int
    end: int
    wraps: int  # of a phrase; or _PATTERN
    name: str  # the category, or the pattern


Way = tuple[Any, tuple[Entry, ...], float]
"""One way of making an entry: its rule, its parts, and its best score."""


class Forest(NamedTuple):
    root: Node
    complete: bool  # if not, the root joins a row of fragments
    size: int  # recipes


def prune(chart: Chart, margin: float) -> Forest:
    length = len(chart.units)
    complete = ROOT in chart.phrases[0, length][-1]
    tops = [Entry(0, length, WRAPS + 1, ROOT)] if complete else _fragments(chart)
    nodes = {entry: Node() for entry in tops}
    waiting = sorted((0.0, entry) for entry in tops)
    while waiting:
        behind, entry = heappop(waiting)  # least behind first, so one visit is enough
        if (node := nodes[entry]).edges:
            continue
        best = _score(chart, entry)
        ways = _ways_to_pattern if entry.wraps == _PATTERN else _ways_to_phrase
        for rule, parts, score in ways(chart, entry):
            if (trails := behind + best - score) <= margin + 1e-9:
                for part in parts:
                    heappush(waiting, (min(trails, margin), part))
                node.edges.append(Edge(rule, tuple([nodes.setdefault(p, Node()) for p in parts])))
    size = sum(isinstance(edge.rule, Recipe) for node in nodes.values() for edge in node.edges)
    return Forest(nodes[tops[0]] if complete else _in_a_row(tops, nodes), complete, size)


def _score(chart: Chart, entry: Entry) -> float:
    start, end, wraps, name = entry
    return (chart.begun[start, end] if wraps == _PATTERN else chart.phrases[start, end][wraps])[
        name
    ]


def _ways_to_pattern(chart: Chart, entry: Entry) -> Iterator[Way]:
    """By its last character or slot."""
    start, end, _, pattern = entry
    if start == end:
        yield GATHER, (), 0.0
    elif pattern.endswith(character := symbol(chart.units[end - 1])):
        begun = Entry(start, end - 1, _PATTERN, pattern.removesuffix(character))
        yield None, (begun,), _score(chart, begun)
    else:
        shorter, _, category = pattern.removesuffix("] ").rpartition("[")
        for middle in range(start, end):
            patterns, phrases = chart.begun[start, middle], chart.phrases[middle, end][WRAPS]
            if shorter in patterns and category in phrases:
                parts = Entry(start, middle, _PATTERN, shorter), Entry(middle, end, WRAPS, category)
                yield GATHER, parts, patterns[shorter] + phrases[category]


def _ways_to_phrase(chart: Chart, entry: Entry) -> Iterator[Way]:
    """From a whole pattern or a guess; or, if it may wrap, from another phrase."""
    start, end, wraps, category = entry
    recipes, layers = chart.recipes, chart.phrases[start, end]
    if wraps:
        if category in layers[0]:
            yield None, (Entry(start, end, 0, category),), layers[0][category]
        for inner, score in layers[wraps - 1].items():
            for recipe in recipes.matching(slot(inner), category):
                yield recipe, (Entry(start, end, wraps - 1, inner),), score + recipe.guide
        return
    for pattern, score in chart.begun[start, end].items():
        for recipe in () if recipes.is_a_wrap(pattern) else recipes.matching(pattern, category):
            yield recipe, (Entry(start, end, _PATTERN, pattern),), score + recipe.guide
    for recipe in chart.guessed[start, end]:
        if recipe.category == category:
            yield recipe, (), recipe.guide


def _fragments(chart: Chart) -> list[Entry]:
    """The best row of phrases, for when no one tree covers the input."""
    rows: list[tuple[float, list[Entry]]] = [(0.0, [])]
    for end in range(1, len(chart.units) + 1):
        ways = [
            (
                total + score + chart.recipes.shares.get(name, 0) - FRAGMENT_COST,
                [*row, Entry(start, end, WRAPS, name)],
            )
            for start, (total, row) in enumerate(rows)
            for name, score in chart.phrases[start, end][WRAPS].items()
        ]
        rows.append(max(ways))
    return rows[-1][1]


def _in_a_row(fragments: list[Entry], nodes: dict[Entry, Node]) -> Node:
    row = Node(Edge(GATHER, ()))
    for fragment in fragments:
        row = Node(Edge(GATHER, (row, nodes[fragment])))
    pattern = "".join(slot(fragment.name) for fragment in fragments)
    english = Tree.over(ROOT, [Tree.over(FRAGMENTS, list(map(slot_tree, range(len(fragments)))))])
    return Node(Edge(Recipe(ROOT, pattern, english, 0.0, 0.0, 0), (row,)))

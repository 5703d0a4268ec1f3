"""The English phrases that could yield each span of Chinese: CKY+ (Chappelier and Rajman 1998).

Shorter spans come first. Over each, the chart holds the phrases found and the patterns begun. A
begun pattern grows by the next character, or by a phrase found next to it; once it is whole, its
rules make phrases. Each entry is only a score: that of its best tree, by the rules' shares.
`prune` then goes back for the trees themselves.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from operator import itemgetter
from typing import Any, NamedTuple

from smt.decoding.budget import Budget
from smt.syntax.channel_rules import Rule, RuleTable, slot, slot_tree, symbol
from smt.syntax.forest import Edge, Node
from smt.text.trees import FRAGMENTS, ROOT, Tree

WRAPS = 2  # how many more phrases may cover the same Chinese, as "to go" wraps "go"
GATHER = "gather"  # stands for a rule in an edge that only lines up phrases for slots
FRAGMENT_COST = 6.0
# Work is counted in pairs of a pattern and a phrase that the chart tries, or what takes as long.
WORK_A_SPAN, WORK_A_PATTERN, WORK_A_WAY, WORK_AN_EDGE, WORK_A_NODE = 300, 10, 20, 300, 1000
_PATTERN = -1

type Span = tuple[int, int]
type Scores = dict[str, float]


class Beams(NamedTuple):
    """What each span keeps: so many of the most promising, within a margin of the best."""

    phrases: int = 12
    patterns: int = 30
    margin: float = 12.0


NARROW = Beams(phrases=3, patterns=4)  # once the budget has run out


class Chart:
    def __init__(
        self,
        rules: RuleTable,
        units: Sequence[str],
        guess: Callable[[tuple[str, ...]], Sequence[Rule]],
        beams: Beams,
        budget: Budget,
        taught: Mapping[int, Sequence[Rule]] = {},
    ) -> None:
        """`guess` gives rules for characters that the tables do not know. A unit whose place is
        in `taught` is made by those rules and no others."""
        self._taught, self.budget = taught, budget
        self.rules, self.units, self._beams = rules, tuple(units), beams
        self.begun: dict[Span, Scores] = {(at, at): {"": 0.0} for at in range(len(units))}
        # The begun patterns that a phrase can extend: what each grows into, and its score.
        self._waiting: dict[Span, list[tuple[dict[str, str], float]]] = {}
        self.guessed: dict[Span, Sequence[Rule]] = {}
        # By the number of wraps allowed, so that no phrase is made from itself.
        self.phrases: dict[Span, list[Scores]] = {}
        self.tried = 0  # rules, for the page to say how much pruning saved
        for width in range(1, len(units) + 1):
            for start in range(len(units) - width + 1):
                end = start + width
                if not any(start <= at < end for at in taught):
                    self.guessed[start, end] = guess(self.units[start:end])
                else:
                    self.guessed[start, end] = taught[start] if width == 1 else ()
                self._fill(start, end)
        whole = self.phrases[0, len(units)]
        whole.append(self._finish(as_patterns(whole[WRAPS])))  # for the root

    def _fill(self, start: int, end: int) -> None:
        if not self.budget.allows():
            self._beams = NARROW
        grown = self._grow(start, end)
        self.budget.spend(WORK_A_SPAN + WORK_A_PATTERN * len(grown))
        patterns = self._best_patterns(grown)
        made = self._finish(patterns)
        for rule in self.guessed[start, end]:
            _keep_best(made, rule.category, rule.guide)
        layers = [self._best_phrases(made)]
        for _ in range(WRAPS):
            wrapped = self._finish(as_patterns(layers[-1]))
            for category, score in layers[0].items():
                _keep_best(wrapped, category, score)
            layers.append(self._best_phrases(wrapped))
        self.phrases[start, end] = layers
        self.begun[start, end] = begun = patterns | self._best_patterns(as_patterns(layers[WRAPS]))
        following = zip(map(self.rules.following, begun), begun.values(), strict=True)
        self._waiting[start, end] = [(longer, score) for longer, score in following if longer]

    def _grow(self, start: int, end: int) -> Scores:
        character = symbol(self.units[end - 1])
        shorter = {} if end - 1 in self._taught else self.begun[start, end - 1]
        grown = {begun + character: score for begun, score in shorter.items()}
        pairs = 0
        for middle in range(start + 1, end):
            phrases = self.phrases[middle, end][WRAPS].items()
            pairs += len(phrases) * len(self._waiting[start, middle])
            for following, score in self._waiting[start, middle] if phrases else ():
                for category, more in phrases:
                    if category in following:
                        pattern = following[category]
                        if pattern not in grown or score + more > grown[pattern]:
                            grown[pattern] = score + more
        self.budget.spend(pairs)
        return grown

    def _finish(self, patterns: Scores) -> Scores:
        made: Scores = {}
        for pattern, score in patterns.items():
            guides, rules = self.rules.best_guides(pattern)
            self.tried += rules
            for category, guide in guides.items():
                if score + guide > made.get(category, -math.inf):
                    made[category] = score + guide
        return made

    def _best_phrases(self, made: Scores) -> Scores:
        shares = self.rules.shares
        priorities = {
            name: score + shares.get(name, 0) for name, score in made.items() if name != ROOT
        }
        return self._beam(made, priorities, self._beams.phrases)

    def _best_patterns(self, patterns: Scores) -> Scores:
        priorities = {
            name: score + self.rules.future_cost(name) for name, score in patterns.items()
        }
        return self._beam(patterns, priorities, self._beams.patterns)

    def _beam(self, scores: Scores, priorities: Scores, most: int) -> Scores:
        best = sorted(priorities, key=priorities.__getitem__, reverse=True)[:most]
        least = priorities[best[0]] - self._beams.margin if best else 0.0
        return {name: scores[name] for name in best if priorities[name] > least}


def as_patterns(phrases: Scores) -> Scores:
    return {slot(category): score for category, score in phrases.items()}


def _keep_best(scores: Scores, name: str, score: float) -> None:
    scores[name] = max(score, scores.get(name, score))


# Pruning: from the chart to a forest


class Entry(NamedTuple):
    start: int
    end: int
    wraps: int  # of a phrase; or _PATTERN
    name: str  # the category, or the pattern


type Way = tuple[Any, tuple[Entry, ...], float]
"""One way of making an entry: its rule, its parts, and its best score."""


class Forest(NamedTuple):
    root: Node
    complete: bool  # if not, the root joins a row of fragments
    size: int  # rules


def prune(chart: Chart, margin: float) -> Forest:
    """The forest of only those edges that some nearly best tree uses.

    The chart knows the best score of every entry. Working down from the root, each way of making
    an entry therefore knows how far its best tree trails the best of all. Once the budget has
    run out, an entry keeps only its best way.
    """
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
        ways = list(
            (_ways_to_pattern if entry.wraps == _PATTERN else _ways_to_phrase)(chart, entry)
        )
        chart.budget.spend(WORK_A_NODE + WORK_A_WAY * len(ways))
        if ways[1:] and not chart.budget.allows():
            ways = [max(ways, key=itemgetter(2))]
        for rule, parts, score in ways:
            if (trails := behind + best - score) <= margin + 1e-9:
                for part in parts:
                    heappush(waiting, (min(trails, margin), part))
                node.edges.append(Edge(rule, tuple([nodes.setdefault(p, Node()) for p in parts])))
        chart.budget.spend(WORK_AN_EDGE * len(node.edges))  # what ranking them will take
    size = sum(isinstance(edge.rule, Rule) for node in nodes.values() for edge in node.edges)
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
    rules, layers = chart.rules, chart.phrases[start, end]
    if wraps:
        if category in layers[0]:
            yield None, (Entry(start, end, 0, category),), layers[0][category]
        for inner, score in layers[wraps - 1].items():
            for rule in rules.matching(slot(inner), category):
                yield rule, (Entry(start, end, wraps - 1, inner),), score + rule.guide
        return
    for pattern, score in chart.begun[start, end].items():
        for rule in () if rules.is_a_wrap(pattern) else rules.matching(pattern, category):
            yield rule, (Entry(start, end, _PATTERN, pattern),), score + rule.guide
    for rule in chart.guessed[start, end]:
        if rule.category == category:
            yield rule, (), rule.guide


def _fragments(chart: Chart) -> list[Entry]:
    """The best row of phrases, for when no one tree covers the input."""
    rows: list[tuple[float, list[Entry]]] = [(0.0, [])]
    for end in range(1, len(chart.units) + 1):
        ways = [
            (
                total + score + chart.rules.shares.get(name, 0) - FRAGMENT_COST,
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
    return Node(Edge(Rule(ROOT, pattern, english, 0.0, 0.0, 0), (row,)))

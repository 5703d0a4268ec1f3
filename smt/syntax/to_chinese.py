"""`tree`: English to Chinese through the tree channel.

Every way to reorder, insert and translate makes one forest. Its best tree is found by a weighted
sum of the three tables' log-probabilities, the language model, and a few more features.
"""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from operator import mul
from typing import NamedTuple

from smt.decoding.faithful import is_denial, times_asked
from smt.decoding.features import OptionFeature, features_of
from smt.decoding.options import option_of
from smt.decoding.phrasebook import character_symbols
from smt.decoding.source import Source
from smt.model.conditional import Context
from smt.model.model import Model
from smt.model.table import Entry
from smt.result import Candidate, TranslationOption, says_something
from smt.syntax import channel, offers
from smt.syntax.channel import LONGEST_RUN, Placed, category
from smt.syntax.derivations import Branch, Operation
from smt.syntax.forest import Edge, Item, Node, rank
from smt.syntax.ngram_ranking import NgramRanking, Symbols
from smt.text.english import Token
from smt.text.trees import Tree

_OF_OPTION = [feature for feature in features_of("tree") if isinstance(feature, OptionFeature)]
NAMES = (*(feature.name for feature in _OF_OPTION), "reorder", "character_usage")
ITEMS = 20
_PAIRED = set("“”()[]")  # Nothing may cross these, or it would leave its quotation.


class Rule(NamedTuple):
    output: tuple[int | Symbols, ...]  # symbols, and the numbers of parts
    score: float = 0.0
    whole: bool = False  # whether the sentence begins and ends here
    branch: Branch | None = None
    option: TranslationOption | None = None
    log_reorder: float = 0.0


_NEXT = Rule((0, 1, 2))  # the children so far, an insertion, and the next child


class Search:
    """For one sentence."""

    def __init__(self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float]) -> None:
        self._model, self._tokens = model, tuple(tokens)
        self._source = Source(model, tokens)
        self._weights = tuple(weights[name] for name in NAMES)
        self._reorder_weight, self._language_weight = weights["reorder"], weights["character_usage"]
        self._nodes: dict[Hashable, Node] = {}

    def best(self, tree: Tree) -> list[tuple[Candidate, Branch]]:
        """The best translations, best first, each with the decisions that made it."""
        ranking = NgramRanking(self._model.character_usage, self._language_weight)
        root = Node(Edge(Rule((0,), whole=True), (self.forest(tree),)))
        items = rank(root, lambda rule, parts: ranking.join(rule, parts, *rule[:3]), ITEMS)
        found = [(self._candidate(item), next(_branches(item))) for item in items]
        if is_denial(self._tokens):
            found = [pair for pair in found if not times_asked(pair[0].text)] or found
        return [pair for pair in found if says_something(pair[0].draft)] or found

    def forest(self, tree: Tree) -> Node:
        return self._phrase(Placed(tree, 0, len(self._tokens)))

    def _phrase(self, phrase: Placed) -> Node:
        key = id(phrase.tree), phrase.start
        if key not in self._nodes:
            # An only child has the same translations.
            edges = [] if len(phrase.tree.children) == 1 else list(self._run([phrase]).edges)
            for children in channel.flattenings(phrase) if phrase.tree.children else ():
                edges += self._reorderings(phrase, children)
            self._nodes[key] = Node(*edges)
        return self._nodes[key]

    def _reorderings(self, phrase: Placed, children: list[Placed]) -> Iterator[Edge]:
        label, labels = category(phrase.tree), [category(child.tree) for child in children]
        context = channel.reorder_context(label, labels)
        orders = list(self._model.cached(offers.orders)(context, len(children)).items())
        if any(token.text in _PAIRED for token in self._tokens[phrase.start : phrase.end]):
            orders = orders[:1]
        rivals = [(" ".join(labels[n] for n in order), math.exp(log)) for order, log in orders]
        likeliest_first = tuple(sorted(rivals, key=lambda rival: -rival[1]))
        for (order, log), rival in zip(orders, rivals, strict=True):
            branch = Branch(Operation.REORDER, label, *phrase[1:], *rival, likeliest_first)
            row = self._row(label, [children[n] for n in order])
            rule = Rule((0,), self._reorder_weight * log, branch=branch, log_reorder=log)
            yield Edge(rule, (row,))

    def _row(self, label: str, row: list[Placed]) -> Node:
        """The children so far, in this order. The last few may be translated as one run."""
        key = label, *[(id(child.tree), child.start) for child in row]
        if key not in self._nodes:
            edges = []
            for first in reversed(range(len(row))):
                run = row[first:]
                if len(run) > 1 and run[0].end != run[1].start:
                    break
                last = self._phrase(run[0]) if len(run) == 1 else self._run(run)
                if last.edges and first:
                    gap = self._gap(label, row[first - 1], run[0])
                    edges.append(Edge(_NEXT, (self._row(label, row[:first]), gap, last)))
                elif last.edges:
                    edges.append(Edge(None, (last,)))
            self._nodes[key] = Node(*edges)
        return self._nodes[key]

    def _run(self, run: list[Placed]) -> Node:
        start, end = run[0].start, run[-1].end
        if end - start > LONGEST_RUN:
            return Node()
        found = self._model.cached(_translations)(self._tokens[start:end])
        label = " ".join(category(child.tree) for child in run)
        return self._choice(Operation.TRANSLATE, label, start, end, found)

    def _gap(self, label: str, left: Placed, right: Placed) -> Node:
        sides = category(left.tree), category(right.tree)
        found = self._model.cached(_insertions)(channel.insert_context(label, *sides))
        return self._choice(Operation.INSERT, " ".join(sides), right.start, right.start, found)

    def _choice(
        self, operation: Operation, label: str, start: int, end: int, found: "_Row"
    ) -> Node:
        key = label, start, end, found.entries
        if key not in self._nodes:
            self._nodes[key] = node = Node()
            text = self._source.text(start, end)
            for entry, values, symbols in zip(*found[:3], strict=True):
                score = sum(map(mul, self._weights, values))
                option = option_of((start, end), text, entry, values, score)
                chosen = entry.chinese, option.probability, found.rivals
                branch = Branch(operation, label, start, end, *chosen)
                node.edges.append(Edge(Rule((symbols,), score, False, branch, option), ()))
        return self._nodes[key]

    def _candidate(self, item: Item) -> Candidate:
        rules = [part.rule for part in item.all_parts()]
        options = [rule.option for rule in rules if rule.option]
        draft = tuple(option for option in options if option.target or option.start < option.end)
        values = map(math.fsum, zip(*(option.values for option in options), strict=True))
        reorder = math.fsum(rule.log_reorder for rule in rules)
        return Candidate(
            draft, item.score, NAMES, self._weights, (*values, reorder, item.made.usage)
        )


class _Row(NamedTuple):
    """One row of a table, with all that does not depend on the sentence or the weights."""

    entries: tuple[Entry, ...]
    values: list[tuple[float, ...]]
    symbols: list[Symbols]
    rivals: tuple[tuple[str, float], ...]


def _translations(model: Model, tokens: tuple[Token, ...]) -> _Row:
    return _valued(Source(model, tokens), offers.translations(model, tokens))


def _insertions(model: Model, context: Context) -> _Row:
    return _valued(Source(model, ()), offers.insertions(model, context))


def _valued(source: Source, entries: list[Entry]) -> _Row:
    if not entries:
        return _Row((), [], [], ())
    spans = [(0, len(source.tokens))] * len(entries)
    columns = [map(float, feature.values(source, spans, entries)) for feature in _OF_OPTION]
    symbols = [source.model.cached(character_symbols)(entry.chinese) for entry in entries]
    return _Row(tuple(entries), list(zip(*columns, strict=True)), symbols, offers.rivals(entries))


def _branches(item: Item) -> Iterator[Branch]:
    below = (branch for part in item.parts for branch in _branches(part))
    if item.rule.branch:
        yield item.rule.branch._replace(children=tuple(below))
    else:
        yield from below

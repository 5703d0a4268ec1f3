"""`tree`: English to Chinese through the tree channel.

Every way to reorder, insert and translate makes one forest. Its best tree is found by a weighted
sum of the three tables' log-probabilities, Chinese usage, and a few more terms of `phrases`.
"""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from operator import mul
from typing import NamedTuple

from smt.decoding.faithful import is_denial, times_asked
from smt.decoding.trace import Candidate, Piece, says_something
from smt.model.model import Model
from smt.syntax import channel, offers
from smt.syntax.channel import LONGEST_RUN, Placed, category
from smt.syntax.derivations import Branch, Operation
from smt.syntax.forest import Edge, Item, Node, rank
from smt.syntax.ngram_ranking import NgramRanking, Symbols
from smt.syntax.offers import Offer, Values
from smt.text.english import Token
from smt.text.trees import Tree

NAMES = (*Values._fields, "character_usage")
ITEMS = 20
_PAIRED = set("“”()[]")  # Nothing may cross these, or it would leave its quotation.


class Rule(NamedTuple):
    output: tuple[int | Symbols, ...]  # symbols, and the numbers of parts
    score: float = 0.0
    whole: bool = False  # whether the sentence begins and ends here
    values: Values = Values()
    branch: Branch | None = None
    piece: Piece | None = None


_NEXT = Rule((0, 1, 2))  # the children so far, an insertion, and the next child


class Search:
    """For one sentence."""

    def __init__(self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float]) -> None:
        self._model, self._tokens = model, tuple(tokens)
        self._weights = tuple(weights[name] for name in NAMES)
        self._nodes: dict[Hashable, Node] = {}

    def best(self, tree: Tree) -> list[tuple[Candidate, Branch]]:
        """The best translations, best first, each with the decisions that made it."""
        ranking = NgramRanking(self._model.character_usage, self._weights[-1])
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
            values = Values(reorder=log)
            row = self._row(label, [children[n] for n in order])
            yield Edge(Rule((0,), self._weigh(values), False, values, branch), (row,))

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
        found = self._model.cached(offers.translations)(self._tokens[start:end])
        label = " ".join(category(child.tree) for child in run)
        return self._choice(Operation.TRANSLATE, label, start, end, found)

    def _gap(self, label: str, left: Placed, right: Placed) -> Node:
        sides = category(left.tree), category(right.tree)
        found = self._model.cached(offers.insertions)(channel.insert_context(label, *sides))
        return self._choice(Operation.INSERT, " ".join(sides), right.start, right.start, found)

    def _choice(
        self, operation: Operation, label: str, start: int, end: int, found: list[Offer]
    ) -> Node:
        key = label, start, end, *[offer.entry for offer in found]
        if key not in self._nodes:
            self._nodes[key] = node = Node()
            rivals = offers.rivals(found)
            for (chinese, *counts, log, _, _), origin, values, symbols in found:
                chance, score = math.exp(log), self._weigh(values)
                branch = Branch(operation, label, start, end, chinese, chance, rivals)
                piece = Piece(
                    start, end, chinese, origin, chance, counts[0], counts[1], values, score
                )
                node.edges.append(Edge(Rule((symbols,), score, False, values, branch, piece), ()))
        return self._nodes[key]

    def _weigh(self, values: Values) -> float:
        return float(sum(map(mul, self._weights, values)))

    def _candidate(self, item: Item) -> Candidate:
        rules = [part.rule for part in item.all_parts()]
        pieces = (rule.piece for rule in rules if rule.piece)
        draft = tuple(piece for piece in pieces if piece.chinese or piece.start < piece.end)
        values = map(math.fsum, zip(*(rule.values for rule in rules), strict=True))
        return Candidate(draft, (), item.score, NAMES, self._weights, (*values, item.made.usage))


def _branches(item: Item) -> Iterator[Branch]:
    below = (branch for part in item.parts for branch in _branches(part))
    if item.rule.branch:
        yield item.rule.branch._replace(children=tuple(below))
    else:
        yield from below

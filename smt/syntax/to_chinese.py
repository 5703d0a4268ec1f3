"""`tree`: English to Chinese through the tree channel.

Every way to reorder, insert and translate makes one forest. Its best tree is found by a weighted
sum of the three tables' log-probabilities, the language model, and a few more features.
"""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import sumprod
from operator import attrgetter, itemgetter
from typing import NamedTuple

from smt.decoding.budget import Budget
from smt.decoding.faithful import (
    is_denial,
    is_faithful,
    must_be_said,
    times_asked,
)
from smt.decoding.features import OptionFeature, features_of
from smt.decoding.options import placed, valued
from smt.decoding.phrasebook import character_symbols, completed, phrase_entries
from smt.decoding.source import Batch, Source
from smt.model.conditional import Context
from smt.model.model import Model
from smt.model.table import Entries, Entry, Origin
from smt.result import Candidate, Draft, TranslationOption, says_something
from smt.syntax import channel
from smt.syntax.channel import LONGEST_SPAN, NOTHING, Placed, category, spell_order
from smt.syntax.derivations import Alternative, Branch, Operation
from smt.syntax.forest import Edge, Item, NgramRanking, Node, Symbols, rank
from smt.syntax.tables import syntax_of
from smt.text.english import Token
from smt.text.trees import Tree

_OF_OPTION = [feature for feature in features_of("tree") if isinstance(feature, OptionFeature)]
NAMES = (*(feature.name for feature in _OF_OPTION), "reorder", "character_usage")
ITEMS, FEW_ITEMS = 20, 2  # The second is for when the budget has run out.
WORK_A_CHARACTER, WORK_A_ROW = 175, 30  # in the parser's unit, and with its work
MOST_ORDERS, MOST_INSERTIONS = 4, 5
LEAST = math.log(0.005)  # for an order or an insertion
WELL_KNOWN = 10  # a word seen less often than this may borrow from the phrasebook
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

    def __init__(
        self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float], budget: Budget
    ) -> None:
        self._budget = budget
        self._model, self._tokens = model, tuple(tokens)
        self._source = Source(model, tokens)
        self._weights = tuple(weights[name] for name in NAMES)
        self._reorder_weight, self._language_weight = weights["reorder"], weights["character_usage"]
        self._nodes: dict[Hashable, Node] = {}

    def best(self, tree: Tree) -> tuple[list[Candidate], Branch]:
        """The n-best list, and the decisions that made its first."""
        ranking = NgramRanking(self._model.character_language_model, self._language_weight)
        root = Node(Edge(Rule((0,), whole=True), (self.forest(tree),)))
        most = FEW_ITEMS if self._budget.ran_out else ITEMS
        items = rank(root, lambda rule, parts: ranking.join(rule, parts, *rule[:3]), most)
        found = [(self._candidate(item), item) for item in items]
        if is_denial(self._tokens):
            found = [pair for pair in found if not times_asked(pair[0].text)] or found
        found = [pair for pair in found if says_something(pair[0].draft)] or found
        return [candidate for candidate, _ in found], next(_branches(found[0][1]))

    def forest(self, tree: Tree) -> Node:
        return self._phrase(Placed(tree, 0, len(self._tokens)))

    def _phrase(self, phrase: Placed) -> Node:
        key = id(phrase.tree), phrase.start
        if key not in self._nodes:
            # An only child has the same translations.
            edges = [] if len(phrase.tree.children) == 1 else list(self._span([phrase]).edges)
            rows = channel.flattenings(phrase) if phrase.tree.children else ()
            for depth, children in enumerate(rows):
                if depth and not self._budget.allows():
                    break
                edges += self._reorderings(phrase, children)
            self._nodes[key] = Node(*edges)
        return self._nodes[key]

    def _reorderings(self, phrase: Placed, children: list[Placed]) -> Iterator[Edge]:
        label, labels = category(phrase.tree), [category(child.tree) for child in children]
        context = channel.reorder_context(label, labels)
        orders = list(self._model.cached(_orders)(context, len(children)).items())
        tokens = self._tokens[phrase.start : phrase.end]
        if any(token.text in _PAIRED or token.keeps_its_place for token in tokens):
            orders = orders[:1]
        if orders[1:] and not self._budget.allows():
            orders = [max(orders, key=itemgetter(1))]
        names = channel.numbered(labels)
        alternatives = [
            Alternative(" ".join([names[n] for n in order]), math.exp(log)) for order, log in orders
        ]
        ranked = _likeliest_first(alternatives)
        for (order, log), chosen in zip(orders, alternatives, strict=True):
            branch = Branch(Operation.REORDER, label, phrase.start, phrase.end, *chosen, ranked)
            row = self._row(label, [children[n] for n in order])
            rule = Rule((0,), self._reorder_weight * log, branch=branch, log_reorder=log)
            yield Edge(rule, (row,))

    def _row(self, label: str, row: list[Placed]) -> Node:
        """The children so far, in this order. The last few may be translated together."""
        key = label, *[(id(child.tree), child.start) for child in row]
        if key not in self._nodes:
            self._budget.spend(WORK_A_ROW)  # Most of that will go on ranking it.
            edges = []
            for first in reversed(range(len(row))):
                span = row[first:]
                if len(span) > 1 and span[0].end != span[1].start:
                    break
                last = self._phrase(span[0]) if len(span) == 1 else self._span(span)
                if last.edges and first:
                    gap = self._gap(label, row[first - 1], span[0])
                    edges.append(Edge(_NEXT, (self._row(label, row[:first]), gap, last)))
                elif last.edges:
                    edges.append(Edge(None, (last,)))
            self._nodes[key] = Node(*edges)
        return self._nodes[key]

    def _span(self, span: list[Placed]) -> Node:
        start, end = span[0].start, span[-1].end
        if end - start > LONGEST_SPAN:
            return Node()
        found = self._model.cached(_translations)(self._tokens[start:end])
        label = " ".join(category(child.tree) for child in span)
        return self._choice(Operation.TRANSLATE, label, start, end, found)

    def _gap(self, label: str, left: Placed, right: Placed) -> Node:
        sides = category(left.tree), category(right.tree)
        found = self._model.cached(_insertions)(channel.insert_context(label, *sides))
        return self._choice(Operation.INSERT, " ".join(sides), right.start, right.start, found)

    def _choice(self, operation: Operation, label: str, start: int, end: int, found: _Row) -> Node:
        key = label, start, end, found.ranked
        if key not in self._nodes:
            self._nodes[key] = node = Node()
            text = self._source.text(start, end)
            for anywhere, symbols, chosen in zip(*found[:3], strict=True):
                # The last features, reordering and the language model, are not an option's own.
                score = sumprod(self._weights[: len(anywhere.values)], anywhere.values)
                option = anywhere._replace(start=start, end=end, source=text, score=score)
                branch = Branch(operation, label, start, end, *chosen, found.ranked)
                node.edges.append(Edge(Rule((symbols,), score, False, branch, option), ()))
        return self._nodes[key]

    def _candidate(self, item: Item) -> Candidate:
        rules = [part.rule for part in item.all_parts()]
        options = [rule.option for rule in rules if rule.option]
        draft = tuple(option for option in options if option.target or option.start < option.end)
        values = map(math.fsum, zip(*(option.values for option in options), strict=True))
        reorder = math.fsum(rule.log_reorder for rule in rules)
        return Candidate(
            draft,
            item.score,
            NAMES,
            self._weights,
            ((*values, reorder, item.made.log_probability),),
        )


def _branches(item: Item) -> Iterator[Branch]:
    below = (branch for part in item.parts for branch in _branches(part))
    if item.rule.branch:
        yield item.rule.branch._replace(children=tuple(below))
    else:
        yield from below


# What the three tables hold for one place in a tree


def _orders(model: Model, context: Context, children: int) -> dict[tuple[int, ...], float]:
    """Orders of a phrase's children, each with its log r. The English order comes first."""
    same, table = tuple(range(children)), syntax_of(model).reorder
    if children == 1:
        return {same: 0.0}
    found = {same: table.score(context, spell_order(same))}
    for order, log in table.likeliest(context, MOST_ORDERS):
        if log > LEAST and sorted(order.split()) == sorted(map(str, same)):
            found[tuple(map(int, order.split()))] = log
    return found


class _Row(NamedTuple):
    """One row of a table, with all that does not depend on the sentence or the weights."""

    options: Draft  # still to be given their place and their score
    symbols: list[Symbols]
    alternatives: list[Alternative]
    ranked: tuple[Alternative, ...]


def _insertions(model: Model, context: Context) -> _Row:
    """An entry's `forward` is its log n."""
    table = syntax_of(model).insert
    likely = {word: log for word, log in table.likeliest(context, MOST_INSERTIONS) if log > LEAST}
    entries = [
        completed(model, Entry(word, forward=log, origin=Origin.INSERTED))
        for word, log in ({NOTHING: table.score(context, NOTHING)} | likely).items()
    ]
    return _valued(Source(model, ()), entries)


def _translations(model: Model, tokens: tuple[Token, ...]) -> _Row:
    """Never empty for a single word."""
    entries = syntax_of(model).translate.lookup(" ".join(token.form for token in tokens))
    by_rule = any(token.translations for token in tokens)
    own = [e for e in entries if e.chinese and not by_rule and is_faithful(model, tokens, e)]
    borrowed = []
    if (len(tokens) == 1 and (not own or own[0].english_count < WELL_KNOWN)) or by_rule:
        known = {entry.chinese for entry in own}
        # What is written by rule has no other translation, so it pays nothing for borrowing.
        borrowed = [
            entry._replace(borrowed=not by_rule)
            for entry in phrase_entries(model, tokens)
            if entry.chinese not in known
        ]
    found = [*(completed(model, entry) for entry in own), *borrowed]
    if not any(map(must_be_said, tokens)):
        found += [entry._replace(origin=Origin.EMPTY) for entry in entries if not entry.chinese]
    return _valued(Source(model, tokens), found, borrowed)


def _valued(source: Source, entries: list[Entry], borrowed: Sequence[Entry] = ()) -> _Row:
    if not entries:
        return _Row((), [], [], ())
    batch = Batch([(0, len(source.tokens))], [len(entries)], Entries.of(entries))
    values = zip(*valued(source, _OF_OPTION, batch).tolist(), strict=True)
    options = placed(source, batch.span_of_each, batch.entries, values)
    symbols = [source.model.cached(character_symbols)(entry.chinese) for entry in entries]
    alternatives = [
        Alternative(e.chinese, math.exp(e.forward), e.origin if e in borrowed else None)
        for e in entries
    ]
    return _Row(options, symbols, alternatives, _likeliest_first(alternatives))


def _likeliest_first(alternatives: Sequence[Alternative]) -> tuple[Alternative, ...]:
    return tuple(sorted(alternatives, key=attrgetter("probability"), reverse=True))

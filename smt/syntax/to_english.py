"""`charniak`: Chinese to English by the noisy channel (Charniak, Knight and Yamada 2003).

    best t = argmax over English trees t of P(s|t) P(t)

The chart finds the trees that the channel could turn into the Chinese s. Their forest is pruned by
a grammar with no heads, and then ranked with the head model as P(t), or with a trigram model.
"""

from collections.abc import Hashable, Sequence
from typing import Any

from smt.decoding.budget import Budget
from smt.model.model import Model
from smt.model.ngrams import NgramModel
from smt.syntax import head_model
from smt.syntax.channel_rules import SLOT, Rule
from smt.syntax.chart import GATHER, Beams, Chart, prune
from smt.syntax.derivations import ForestDerivation, Reading, Use
from smt.syntax.forest import Item, NgramRanking, Node, rank
from smt.syntax.guesses import guess, with_terms
from smt.syntax.head_model import HeadModel
from smt.syntax.tables import syntax_of
from smt.syntax.words import trigram_symbol, write
from smt.text.trees import ROOT, Tree

FOREST_MARGIN = 7.0
ITEMS = 20
WORK_A_CHARACTER, HEAD_START = 180_000, 15  # in the chart's unit, and in Chinese characters
READINGS = 8


def translate(
    model: Model, units: Sequence[str], budget: Budget, by_trigram: bool = False
) -> ForestDerivation:
    """`units` are the characters of one sentence."""
    syntax = syntax_of(model)
    units, taught = with_terms(model, units)
    chart = Chart(syntax.rules, units, model.cached(guess), Beams(), budget, taught)
    forest = prune(chart, FOREST_MARGIN)
    judge = ByTrigram(syntax.trigrams) if by_trigram else ByHeads(syntax.heads)
    seen = {write(rule.english.leaves): rule.count for rule in syntax.rules.of(units)}
    readings: dict[str, Reading] = {}
    for reading in best_readings(forest.root, judge, ITEMS):
        readings.setdefault(reading.text, reading._replace(seen=seen.get(reading.text, 0)))
    best = tuple(readings.values())[:READINGS]
    return ForestDerivation("".join(units), best, forest.complete, chart.tried, forest.size)


def best_readings(root: Node, judge: ByHeads | ByTrigram, most: int) -> list[Reading]:
    def combine(rule: Any, parts: Sequence[Item]) -> Item:
        if rule is not GATHER:
            return judge.apply(rule, parts[0].parts if parts and parts[0].rule is GATHER else parts)
        phrases = (*parts[0].parts, parts[1]) if parts else ()
        priority = sum([phrase.priority for phrase in phrases])
        return Item(priority, 0.0, tuple([phrase.state for phrase in phrases]), None, rule, phrases)

    return list(map(_reading, rank(root, combine, most)))


class ByHeads:
    """For one sentence. An item is made of a tree and its words."""

    def __init__(self, heads: HeadModel) -> None:
        self._heads = heads
        self._known: dict[Hashable, float] = {}

    def apply(self, rule: Rule, parts: Sequence[Item]) -> Item:
        score, tree, words = self._build(rule.english, parts)
        score += rule.channel
        if tree.label == ROOT:
            score += self._heads.score(head_model.root_events(tree))
            return Item(score, score, words, (tree, words), rule, parts)
        state = (words, tree.label, tree.tag, tree.word)
        return Item(score + self._heads.guess(tree), score, state, (tree, words), rule, parts)

    def _build(self, fragment: Tree, parts: Sequence[Item]) -> tuple[float, Tree, tuple[str, ...]]:
        if fragment.label == SLOT:
            part = parts[fragment.head]
            return part.score, part.made[0], part.made[1]
        if not fragment.children:
            return 0.0, fragment, (fragment.word,)
        built = [self._build(child, parts) for child in fragment.children]
        scores, children, words = zip(*built, strict=True)
        tree = Tree.over(fragment.label, children, fragment.head)
        rule = (tree.label, tree.head, *[(c.label, c.tag, c.word) for c in children])
        if rule not in self._known:
            self._known[rule] = self._heads.score(head_model.rule_events(tree))
        return sum(scores) + self._known[rule], tree, sum(words, ())


class ByTrigram:
    """For one sentence."""

    def __init__(self, trigrams: NgramModel) -> None:
        self._encode = trigrams.encode
        self._ranking = NgramRanking(trigrams, 1.0)

    def apply(self, rule: Rule, parts: Sequence[Item]) -> Item:
        output = tuple(
            leaf.head if leaf.label == SLOT else self._encode([trigram_symbol(leaf.word)])
            for leaf in rule.english.leaves
        )
        return self._ranking.join(rule, parts, output, rule.channel, rule.category == ROOT)


def _reading(item: Item) -> Reading:
    tree, uses = _tree(item.rule.english, item.parts), tuple(map(_use, item.all_parts()))
    channel = sum(use.log_probability for use in uses)
    return Reading(write(tree.leaves), tree, channel, item.score - channel, uses, 0)


def _tree(fragment: Tree, parts: Sequence[Item]) -> Tree:
    if fragment.label == SLOT:
        return _tree(parts[fragment.head].rule.english, parts[fragment.head].parts)
    if not fragment.children:
        return fragment
    return Tree.over(
        fragment.label, [_tree(child, parts) for child in fragment.children], fragment.head
    )


def _use(item: Item) -> Use:
    category, pattern, english, channel, _, count = item.rule
    words = [
        f"[{item.parts[leaf.head].rule.category}]" if leaf.label == SLOT else leaf.word
        for leaf in english.leaves
    ]
    return Use(pattern.replace(" ", ""), " ".join(words), category, channel, count)

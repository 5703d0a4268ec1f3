"""`charniak`: Chinese to English by the noisy channel (Charniak, Knight and Yamada 2003).

    best t = argmax over English trees t of P(s|t) P(t)

The chart finds the trees that the channel could turn into the Chinese s. Their forest is pruned by
a grammar with no heads, and then ranked with the head model as P(t), or with a trigram model.
"""

from collections.abc import Hashable, Sequence
from typing import Any

from smt.model.model import Model
from smt.model.ngrams import NgramModel
from smt.syntax import head_model
from smt.syntax.chart import Beams, Chart
from smt.syntax.derivations import ForestDerivation, Reading, Use
from smt.syntax.forest import Item, Node, rank
from smt.syntax.guesses import guess, with_terms
from smt.syntax.head_model import HeadModel
from smt.syntax.ngram_ranking import NgramRanking
from smt.syntax.pruning import GATHER, prune
from smt.syntax.recipes import SLOT, Recipe
from smt.syntax.tables import syntax_of
from smt.syntax.words import trigram_symbol, write
from smt.text.trees import ROOT, Tree

FOREST_MARGIN = 7.0
ITEMS = 20
READINGS = 8


def translate(model: Model, units: Sequence[str], by_trigram: bool = False) -> ForestDerivation:
    """`units` are the characters of one sentence."""
    syntax = syntax_of(model)
    units, taught = with_terms(model, units)
    chart = Chart(syntax.recipes, units, model.cached(guess), Beams(), taught)
    forest = prune(chart, FOREST_MARGIN)
    judge = ByTrigram(syntax.trigrams) if by_trigram else ByHeads(syntax.heads)
    seen = {write(recipe.english.leaves): recipe.count for recipe in syntax.recipes.of(units)}
    readings: dict[str, Reading] = {}
    for reading in best_readings(forest.root, judge, ITEMS):
        readings.setdefault(reading.text, reading._replace(seen=seen.get(reading.text, 0)))
    best = tuple(readings.values())[:READINGS]
    return ForestDerivation("".join(units), best, forest.complete, chart.tried, forest.size)


def best_readings(root: Node, judge: "ByHeads | ByTrigram", most: int) -> list[Reading]:
    def combine(rule: Any, parts: Sequence[Item]) -> Item:
        if rule is not GATHER:
            return judge.apply(rule, parts[0].parts if parts and parts[0].rule is GATHER else parts)
        phrases = (*parts[0].parts, parts[1]) if parts else ()
        promise = sum([phrase.promise for phrase in phrases])
        return Item(promise, 0.0, tuple([phrase.state for phrase in phrases]), None, rule, phrases)

    return list(map(_reading, rank(root, combine, most)))


class ByHeads:
    """For one sentence. An item is made of a tree and its words."""

    def __init__(self, heads: HeadModel) -> None:
        self._heads = heads
        self._known: dict[Hashable, float] = {}

    def apply(self, recipe: Recipe, parts: Sequence[Item]) -> Item:
        score, tree, words = self._build(recipe.english, parts)
        score += recipe.channel
        if tree.label == ROOT:
            score += self._heads.score(head_model.root_events(tree))
            return Item(score, score, words, (tree, words), recipe, parts)
        state = (words, tree.label, tree.tag, tree.word)
        return Item(score + self._heads.guess(tree), score, state, (tree, words), recipe, parts)

    def _build(self, piece: Tree, parts: Sequence[Item]) -> tuple[float, Tree, tuple[str, ...]]:
        if piece.label == SLOT:
            part = parts[piece.head]
            return part.score, part.made[0], part.made[1]
        if not piece.children:
            return 0.0, piece, (piece.word,)
        built = [self._build(child, parts) for child in piece.children]
        scores, children, words = zip(*built, strict=True)
        tree = Tree.over(piece.label, children, piece.head)
        rule = (tree.label, tree.head, *[(c.label, c.tag, c.word) for c in children])
        if rule not in self._known:
            self._known[rule] = self._heads.score(head_model.rule_events(tree))
        return sum(scores) + self._known[rule], tree, sum(words, ())


class ByTrigram:
    """For one sentence."""

    def __init__(self, trigrams: NgramModel) -> None:
        self._encode = trigrams.encode
        self._ranking = NgramRanking(trigrams, 1.0)

    def apply(self, recipe: Recipe, parts: Sequence[Item]) -> Item:
        output = tuple(
            leaf.head if leaf.label == SLOT else self._encode([trigram_symbol(leaf.word)])
            for leaf in recipe.english.leaves
        )
        return self._ranking.join(recipe, parts, output, recipe.channel, recipe.category == ROOT)


def _reading(item: Item) -> Reading:
    tree, uses = _tree(item.rule.english, item.parts), tuple(map(_use, item.all_parts()))
    channel = sum(use.log_probability for use in uses)
    return Reading(write(tree.leaves), tree, channel, item.score - channel, uses, 0)


def _tree(piece: Tree, parts: Sequence[Item]) -> Tree:
    if piece.label == SLOT:
        return _tree(parts[piece.head].rule.english, parts[piece.head].parts)
    if not piece.children:
        return piece
    return Tree.over(piece.label, [_tree(child, parts) for child in piece.children], piece.head)


def _use(item: Item) -> Use:
    category, pattern, english, channel, _, count = item.rule
    words = [
        f"[{item.parts[leaf.head].rule.category}]" if leaf.label == SLOT else leaf.word
        for leaf in english.leaves
    ]
    return Use(pattern.replace(" ", ""), " ".join(words), category, channel, count)

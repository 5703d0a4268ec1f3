"""A statistical parser in two passes (Charniak 1997).

The tagger and a grammar without words find the phrases that are at all likely. The head model then
ranks the trees that can be made of them, and its probability alone picks the best.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

import numpy as np

from smt.arrays import Floats
from smt.decoding.budget import Budget
from smt.syntax import head_model
from smt.syntax.derivations import Parse
from smt.syntax.forest import Edge, Item, Node, rank
from smt.syntax.grammar import UNFINISHED, Grammar, Use
from smt.syntax.head_model import LEFT, HeadModel
from smt.syntax.tagger import Tagger
from smt.syntax.words import plain
from smt.text.trees import FRAGMENTS, ROOT, Tree

LONGEST = 40  # words and marks; the work grows with the cube of this
LEAST_TAG = 0.005  # of the likeliest tag's probability
LEAST_USE = 0.01  # a rule less likely than this at its place is tried only if no tree is left
ITEMS = 6
# Work is counted in items that `rank` makes, or in what takes as long.
WORK_A_CHARACTER = 150
WORK_A_WORD, WORK_A_SPAN, WORK_A_SPLIT = 30, 6, 2  # of the first pass
MANY_TAGS = 8  # a word, on average. Prose has two or three; past this, the first pass costs more.

type Step = list[str]


class Parser:
    def __init__(self, tagger: Tagger, grammar: Grammar, heads: HeadModel) -> None:
        self.tagger, self.grammar, self.heads = tagger, grammar, heads
        # `tree` and `rules` ask about the same sentence, and ask again whenever a weight changes.
        self._search = lru_cache(maxsize=32)(self._both_passes)
        self._tags = lru_cache(maxsize=32)(self._likely_tags)

    def parse(
        self, words: Sequence[str], most: int = 1, budget: Budget | None = None
    ) -> list[Parse]:
        """The best trees, best first. If there is none, or too much work, a row of fragments."""
        budget = budget or Budget().open(words, WORK_A_CHARACTER)
        if found := self._whole(words, most, budget):
            return found
        tree = Tree.over(ROOT, [Tree.over(FRAGMENTS, self._fragments(words, budget))])
        return [Parse(tree, self.heads.score(head_model.events(tree)), complete=False)]

    def log_probability(self, words: Sequence[str], most: int = 20) -> float:
        """log P(sentence): the sum over its trees, of which all but the best few are left out."""
        return float(np.logaddexp.reduce([p.log_probability for p in self.parse(words, most)]))

    def _fragments(self, words: Sequence[str], budget: Budget) -> list[Tree]:
        if len(words) == 1:
            tag = self.tagger.tags[self.tagger.probabilities(words).argmax()]
            return [Tree.leaf(tag, plain(words[0]))]
        # Cut near the middle, after a mark if there is one.
        cut = min(
            range(1, len(words)),
            key=lambda at: abs(at / len(words) - 0.5) - 0.35 * (words[at - 1] in ",;:"),
        )
        trees: list[Tree] = []
        for half in (words[:cut], words[cut:]):
            found = self._whole(half, 1, budget)
            trees += found[0].tree.children if found else self._fragments(half, budget)
        return trees

    def _whole(self, words: Sequence[str], most: int, budget: Budget) -> list[Parse]:
        size = len(words)
        first_pass = WORK_A_WORD * size + WORK_A_SPAN * size**2 / 2 + WORK_A_SPLIT * size**3 / 6
        if size > LONGEST or not budget.allows(first_pass):
            return []
        first_pass *= max(1, np.count_nonzero(self._tags(tuple(words))) / size / MANY_TAGS)
        if not budget.allows(first_pass):
            return []
        parses, second_pass = self._search(tuple(words), most)
        budget.spend(first_pass + second_pass)  # even if remembered, or results would vary
        return list(parses)

    def _likely_tags(self, words: tuple[str, ...]) -> Floats:
        chances = self.tagger.probabilities(words)
        chances[chances < LEAST_TAG * chances.max(axis=1, keepdims=True)] = 0
        return chances

    def _both_passes(self, words: tuple[str, ...], most: int) -> tuple[list[Parse], int]:
        """The best trees, and how many items the second pass made."""
        made = count()

        def combine(step: Tree | Step, parts: Sequence[Item]) -> Item:
            next(made)
            return self._combine(step, parts)

        chances = self._tags(words)
        # Bayes's rule would divide by the tag's whole share. Half as much did better on dev.
        _, uses = self.grammar.likely(chances / np.sqrt(self.grammar.tag_shares), LEAST_USE / 10)
        for least in (LEAST_USE, 0):
            if root := _forest(words, uses, least):
                items = rank(root, combine, ITEMS * most, alike=most)
                return [Parse(item.made, item.score) for item in items[:most]], next(made)
        return [], 0

    def _combine(self, step: Tree | Step, parts: Sequence[Item]) -> Item:
        finished = True
        if isinstance(step, Tree):
            tree, own = step, 0.0
        elif len(parts) == 1:
            tree, own = self._chain(step, parts[0].made)
        else:
            finished = not step[0].startswith(UNFINISHED)
            tree, own = self._attach(step, parts[0].made, parts[1].made)
            own += self.heads.score(head_model.stop_events(tree)) if finished else 0.0
        score = own + sum([part.score for part in parts])
        if tree.label == ROOT and finished:
            score += self.heads.score(head_model.root_events(tree))
            return Item(score, score, None, tree, step, parts)
        state = (tree.tag, tree.word) if finished else head_model.stop_events(tree)
        return Item(score + self.heads.guess(tree), score, state, tree, step, parts)

    def _chain(self, labels: Step, tree: Tree) -> tuple[Tree, float]:
        score = 0.0
        for label in reversed(labels[:-1]):
            tree = Tree.over(label, [tree], 0)
            score += self.heads.score(head_model.rule_events(tree))
        return tree, score

    def _attach(self, step: Step, left: Tree, right: Tree) -> tuple[Tree, float]:
        """One more child for a phrase. If the other part is only its head child, it begins here."""
        label, on_left = step[0].removeprefix(UNFINISHED), step[1] == LEFT
        tree, so_far = (right, step[3]) if on_left else (left, step[2])
        score = 0.0
        if not so_far.startswith(UNFINISHED):
            tree = Tree.over(label, [tree], 0)
            score = self.heads.table.score(*head_model.head_event(tree))
        children = (left, *tree.children) if on_left else (*tree.children, right)
        tree = Tree.over(label, children, tree.head + on_left)
        place = 0 if on_left else len(children) - 1
        return tree, score + self.heads.score(head_model.dependent_events(tree, place))


def _forest(words: Sequence[str], uses: list[Use], least: float) -> Node | None:
    """The uses as a forest in plain labels, where the grammar's finer symbols fall together."""
    chances: dict[tuple[str, int, int | None, int], float] = defaultdict(float)
    for step_text, start, middle, end, chance in reversed(uses):  # children first
        chances[step_text, start, middle, end] += chance
    bottom: dict[tuple[str, int, int], Node] = defaultdict(Node)
    top: dict[tuple[str, int, int], Node] = defaultdict(Node)
    for (step_text, start, middle, end), chance in chances.items():
        if chance < least:
            continue
        step = step_text.split()
        if middle is not None:
            left, right = top.get((step[2], start, middle)), top.get((step[3], middle, end))
            if left and right:
                bottom[step[0], start, end].edges.append(Edge(step, (left, right)))
            continue
        below = (step[-1], start, end)
        if end == start + 1 and below not in bottom:
            bottom[below] = Node(Edge(Tree.leaf(step[-1], plain(words[start])), ()))
        if below in bottom:
            chain = step if len(step) > 1 else None
            top[step[0], start, end].edges.append(Edge(chain, (bottom[below],)))
    return top.get((ROOT, 0, len(words)))

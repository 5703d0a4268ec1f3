"""The English phrases that could yield each span of Chinese: CKY+ (Chappelier and Rajman 1998).

Shorter spans come first. Over each, the chart holds the phrases found and the patterns begun. A
begun pattern grows by the next character, or by a phrase found next to it; once it is whole, its
recipes make phrases. Each entry is only a score: that of its best tree, by the recipes' shares.
`smt.syntax.pruning` then goes back for the trees themselves.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from smt.syntax.recipes import Recipe, Recipes, slot, symbol
from smt.text.trees import ROOT

WRAPS = 2  # how many more phrases may cover the same Chinese, as "to go" wraps "go"

Span = tuple[int, int]
Scores = dict[str, float]


class Beams(NamedTuple):
    """What each span keeps: so many of the most promising, within a margin of the best."""

    phrases: int = 12
    patterns: int = 30
    margin: float = 12.0


class Chart:
    def __init__(
        self,
        recipes: Recipes,
        units: Sequence[str],
        guess: Callable[[tuple[str, ...]], Sequence[Recipe]],
        beams: Beams,
        taught: Mapping[int, Sequence[Recipe]] = {},
    ) -> None:
        """`guess` gives recipes for characters that the tables do not know. A unit whose place is
        in `taught` is made by those recipes and no others."""
        self._taught = taught
        self.recipes, self.units, self._beams = recipes, tuple(units), beams
        self.begun: dict[Span, Scores] = {(at, at): {"": 0.0} for at in range(len(units))}
        self.guessed: dict[Span, Sequence[Recipe]] = {}
        # By the number of wraps allowed, so that no phrase is made from itself.
        self.phrases: dict[Span, list[Scores]] = {}
        self.tried = 0  # recipes, for the page to say how much pruning saved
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
        patterns = self._best_patterns(self._grow(start, end))
        made = self._finish(patterns)
        for recipe in self.guessed[start, end]:
            _keep_best(made, recipe.category, recipe.guide)
        layers = [self._best_phrases(made)]
        for _ in range(WRAPS):
            wrapped = self._finish(as_patterns(layers[-1]))
            for category, score in layers[0].items():
                _keep_best(wrapped, category, score)
            layers.append(self._best_phrases(wrapped))
        self.phrases[start, end] = layers
        self.begun[start, end] = patterns | self._best_patterns(as_patterns(layers[WRAPS]))

    def _grow(self, start: int, end: int) -> Scores:
        character = symbol(self.units[end - 1])
        shorter = {} if end - 1 in self._taught else self.begun[start, end - 1]
        grown = {begun + character: score for begun, score in shorter.items()}
        for middle in range(start + 1, end):
            phrases = self.phrases[middle, end][WRAPS].items()
            for begun, score in self.begun[start, middle].items() if phrases else ():
                following = self.recipes.following(begun)
                for category, more in phrases if following else ():
                    pattern = following.get(category)
                    if pattern and score + more > grown.get(pattern, -math.inf):
                        grown[pattern] = score + more
        return grown

    def _finish(self, patterns: Scores) -> Scores:
        made: Scores = {}
        for pattern, score in patterns.items():
            guides, recipes = self.recipes.best_guides(pattern)
            self.tried += recipes
            for category, guide in guides.items():
                if score + guide > made.get(category, -math.inf):
                    made[category] = score + guide
        return made

    def _best_phrases(self, made: Scores) -> Scores:
        shares = self.recipes.shares
        promises = {
            name: score + shares.get(name, 0) for name, score in made.items() if name != ROOT
        }
        return self._beam(made, promises, self._beams.phrases)

    def _best_patterns(self, patterns: Scores) -> Scores:
        promises = {name: score + self.recipes.outlook(name) for name, score in patterns.items()}
        return self._beam(patterns, promises, self._beams.patterns)

    def _beam(self, scores: Scores, promises: Scores, most: int) -> Scores:
        best = sorted(promises, key=promises.__getitem__, reverse=True)[:most]
        least = promises[best[0]] - self._beams.margin if best else 0.0
        return {name: scores[name] for name in best if promises[name] > least}


def as_patterns(phrases: Scores) -> Scores:
    return {slot(category): score for category, score in phrases.items()}


def _keep_best(scores: Scores, name: str, score: float) -> None:
    scores[name] = max(score, scores.get(name, score))

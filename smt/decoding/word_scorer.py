"""The scores of the word-for-word methods, `greedy` and `words`.

`words` weighs both translation directions, a trigram model of Chinese, and how far words moved.
Every word costs probability, so without a reward for length, deleting words would always win.
"""

from collections.abc import Mapping, Sequence

from smt.decoding.log_linear import Link, LogLinearScorer
from smt.decoding.trace import Origin, Piece
from smt.decoding.vocabulary import Choice
from smt.model.model import Model
from smt.text.characters import characters
from smt.text.english import Token


class GreedyScorer(LogLinearScorer):
    """log P(t|s) alone, which no change to the greedy draft can raise."""

    names = ("forward",)
    start = None

    def own_values(self, start: int, end: int, choice: Choice) -> tuple[float, ...]:
        return (choice[0].forward,)

    def link(self, state: None, piece: Piece) -> Link:
        return piece.score, None, ()


class WordScorer(LogLinearScorer):
    names = ("forward", "backward", "empty", "length", "word_usage", "distance")

    def __init__(self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float]) -> None:
        super().__init__(model, tokens, weights)
        self._usage = model.word_usage
        self.start = (self._usage.start, 0)

    def own_values(self, start: int, end: int, choice: Choice) -> tuple[float, ...]:
        entry, origin = choice
        if origin is Origin.EMPTY:
            return (0.0, 0.0, entry.forward, 0.0)
        length = 1 if origin is Origin.UNKNOWN else len(characters(entry.chinese))
        return (entry.forward, entry.backward, 0.0, length)

    def link(self, state: tuple[int, int], piece: Piece) -> Link:
        context, last_end = state
        symbols = self._usage.encode([piece.chinese]) if piece.chinese else ()
        usage, context = self._usage.score(context, symbols)
        distance = abs(piece.start - last_end)
        score = piece.score + self.weights[-2] * usage + self.weights[-1] * distance
        return score, (context, piece.end), (usage, distance)

"""The scores of the word-for-word methods, `greedy` and `words`.

`words` weighs both translation directions, a trigram model of Chinese, and how far words moved.
Every word costs probability, so without a reward for length, deleting words would always win.
"""

from collections.abc import Mapping, Sequence

from smt.decoding.log_linear import LogLinearScorer
from smt.decoding.scorer import Link
from smt.decoding.trace import Origin, Piece
from smt.decoding.vocabulary import Choice
from smt.model.model import Model
from smt.text.characters import characters
from smt.text.english import Token


class GreedyScorer(LogLinearScorer):
    """log P(t|s) alone, which no change to the greedy draft can raise."""

    names = ("forward",)

    def piece(self, start: int, end: int, choice: Choice) -> Piece:
        return self.weigh(start, end, choice, (choice[0].forward,))


class WordScorer(LogLinearScorer):
    names = ("forward", "backward", "empty", "length", "word_usage", "distance")

    def __init__(self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float]) -> None:
        super().__init__(model, tokens, weights)
        self._usage = model.word_usage
        self.start = (self._usage.start, 0)
        self.end = self.end._replace(linking=self._usage.end)

    def piece(self, start: int, end: int, choice: Choice) -> Piece:
        entry, origin = choice
        if origin is Origin.EMPTY:
            return self.weigh(start, end, choice, (0.0, 0.0, entry.forward, 0.0), ())
        values = (entry.forward, entry.backward, 0.0, float(len(characters(entry.chinese))))
        return self.weigh(start, end, choice, values, self._usage.encode([entry.chinese]))

    def link(self, state: tuple[int, int], piece: Piece) -> Link:
        context, last_end = state
        usage, context = self._usage.score(context, piece.linking)
        distance = abs(piece.start - last_end)
        score = piece.score + self.weights[-2] * usage + self.weights[-1] * distance
        return score, (context, piece.end), (usage, distance)

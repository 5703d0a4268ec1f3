"""The original rule: add a translation probability to a usage probability.

    a word is chosen by     P(t_i | s_i) + P(t_(i-1), t_i, t_(i+1))
    a swap is made if       P(t_(i+1), t_i) > P(t_i, t_(i+1))
    a sentence is worth     the first line, summed over its words

The chance of meeting three given words in a row is tiny beside P(t|s), so usage seldom changes a
word, and a swap that looks at one bigram can break the two beside it.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache

from smt.decoding.scorer import NO_EDIT, Edit, Scorer
from smt.decoding.settings import Move
from smt.decoding.trace import Candidate, Draft, Piece
from smt.decoding.vocabulary import Choice
from smt.model.model import Model
from smt.model.ngrams import END, START
from smt.text.english import Token


class AdditiveScorer(Scorer):
    names = ("translation_probability", "trigram_probability")

    def __init__(self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float]) -> None:
        super().__init__(model, tokens, weights)
        self._probability = cache(model.word_usage.joint_probability)

    def piece(self, start: int, end: int, choice: Choice) -> Piece:
        return self.weigh(start, end, choice, (math.exp(choice[0].forward),))

    def hold(self, draft: Draft) -> float:
        self.draft = draft
        self.score = self.judge(None, NO_EDIT)
        return self.score

    def standing(self, move: Move, rival: Edit) -> float:
        return self.judge(move, rival._replace(pieces=self.draft[rival.first : rival.last]))

    def judge(self, move: Move | None, edit: Edit) -> float:
        return self.explain(move, edit).score

    def explain(self, move: Move | None, edit: Edit) -> Candidate:
        draft = edit.apply(self.draft)
        if move is Move.SWAP:
            bigram = self._probability(tuple(p.chinese for p in edit.pieces if p.chinese))
            return Candidate(draft, edit.pieces, bigram, ("bigram_probability",), (1.0,), (bigram,))
        places = [edit.first] if move is Move.RETRANSLATE else range(len(draft))
        values = (
            math.fsum(draft[place].probability for place in places),
            math.fsum(self._probability(_neighbourhood(draft, place)) for place in places),
        )
        return Candidate(draft, edit.pieces, sum(values), self.names, self.weights, values)


def _neighbourhood(draft: Draft, place: int) -> tuple[str, ...]:
    """A word between its neighbours. Around an empty translation, just the neighbours."""
    before = next((p.chinese for p in reversed(draft[:place]) if p.chinese), START)
    after = next((p.chinese for p in draft[place + 1 :] if p.chinese), END)
    return tuple(filter(None, (before, draft[place].chinese, after)))

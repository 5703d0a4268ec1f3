"""A whole-sentence score as a weighted sum of terms (Och and Ney 2002).

    score(t) = sum over k of weight_k * value_k(t, s)

The sum is built piece by piece, left to right. All that a piece needs to know about those before
it is a small state. So an edit is rescored only from where it begins until the state is again
what it was, and beam search can use the very same `link`.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np

from smt.decoding.scorer import Edit, Link, Scorer
from smt.decoding.settings import Move
from smt.decoding.trace import Candidate, Draft, Origin, Piece
from smt.model.model import Model
from smt.model.ngrams import END
from smt.text.english import Token


class LogLinearScorer(Scorer):
    def __init__(self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float]) -> None:
        super().__init__(model, tokens, weights)
        # The end of the sentence is one more piece, with no terms of its own.
        self.end = Piece(len(tokens), len(tokens) + 1, END, Origin.TABLE, 1.0, 0, 0, (), 0.0)

    def hold(self, draft: Draft) -> float:
        self.draft = draft
        self._pieces = (*draft, self.end)
        self._states = [self.start]
        self._links: list[Link] = []
        for piece in self._pieces:
            self._links.append(self.link(self._states[-1], piece))
            self._states.append(self._links[-1][1])
        self._totals = list(accumulate([link[0] for link in self._links], initial=0.0))
        self._value_totals: np.ndarray | None = None
        self.score = self._totals[-1]
        return self.score

    def judge(self, move: Move | None, edit: Edit) -> float:
        return self._relink(edit)[0]

    def explain(self, move: Move | None, edit: Edit) -> Candidate:
        if self._value_totals is None:
            rows = self._values(self._pieces, self._links)
            self._value_totals = np.cumsum([(0.0,) * len(self.names), *rows], axis=0)
        score, links, resume = self._relink(edit)
        relinked = edit.pieces + self._pieces[edit.last : resume]
        totals = self._value_totals
        untouched = (totals[-1] - (totals[resume] - totals[edit.first])).tolist()
        rows = self._values(relinked, links)
        values = tuple(map(sum, zip(untouched, *rows, strict=True)))
        return Candidate(
            edit.apply(self.draft), edit.pieces, score, self.names, self.weights, values
        )

    def _values(self, pieces: Draft, links: list[Link]) -> list[tuple[float, ...]]:
        none = (0.0,) * len(self.draft[0].values)
        return [(p.values or none) + link[2] for p, link in zip(pieces, links, strict=True)]

    def _relink(self, edit: Edit) -> tuple[float, list[Link], int]:
        """The edited draft's score, the links that differ, and where the old ones hold again."""
        first, resume, pieces = edit
        states, link = self._states, self.link
        state, score, links = states[first], self._totals[first], []
        for piece in pieces:
            links.append(added := link(state, piece))
            score += added[0]
            state = added[1]
        while resume < len(self._pieces) and state != states[resume]:
            links.append(added := link(state, self._pieces[resume]))
            score += added[0]
            state = added[1]
            resume += 1
        return score + (self.score - self._totals[resume]), links, resume

"""The original rule: add a translation probability to a language model's probability.

    a word is chosen by     P(t_i | s_i) + P(t_(i-1), t_i, t_(i+1))
    a swap is made if       P(t_(i+1), t_i) > P(t_i, t_(i+1))
    a sentence is worth     the first line, summed over its words

The chance of meeting three given words in a row is tiny beside P(t|s), so it seldom changes a
word, and a swap that looks at one bigram can break the two beside it.
"""

from collections.abc import Sequence

from smt.decoding.moves import RETRANSLATE, SWAP, Edit, Move
from smt.decoding.scorer import Offers, Rules, ScoredDraft, Scorer
from smt.model.ngrams import END, START
from smt.result import Candidate, Draft, gain

JUDGED_LOCALLY = (RETRANSLATE, SWAP)


class AdditiveScorer(Scorer):
    def scored(self, draft: Draft, rules: Rules | None = None) -> ScoredDraft:
        return _LocallyJudged(self, draft, rules)


class _LocallyJudged(ScoredDraft):
    """Two moves are judged by the words that they touch, and all others by the whole sentence."""

    def judge(self, move: Move, edits: Sequence[Edit]) -> Offers:
        if move not in JUDGED_LOCALLY:
            return self.rescore(edits)
        scores = [sum(self._values(move, edit)) for edit in edits]
        best = edits[scores.index(max(scores))]
        standing = sum(self._values(move, self._undone(best)))
        return Offers(edits, scores, best, gain(standing, max(scores)), is_local=True)

    def explain(self, move: Move, offers: Offers) -> tuple[Candidate, list[Candidate]]:
        if move not in JUDGED_LOCALLY:
            return super().explain(move, offers)
        current = self._local(move, self._undone(offers.best))
        return current, [self._local(move, edit) for edit in offers.edits]

    def _values(self, move: Move, edit: Edit) -> tuple[float, ...]:
        chance = self.scorer.source.joint_probability
        words = tuple([option.target for option in edit.options if option.target])
        if move is SWAP:
            return (chance(words),)
        before = next((o.target for o in reversed(self.options[: edit.first]) if o.target), START)
        after = next((o.target for o in self.options[edit.last :] if o.target), END)
        return edit.options[0].probability, chance((before, *words, after))

    def _local(self, move: Move, edit: Edit) -> Candidate:
        names = ("bigram_probability",) if move is SWAP else self.scorer.names[:2]
        values, draft = self._values(move, edit), edit.apply(self.options)
        weights = (1.0,) * len(names)
        return Candidate(draft, sum(values), names, weights, (values,), edit.options, edit.moved)

    def _undone(self, edit: Edit) -> Edit:
        return Edit(edit.first, edit.last, self.options[edit.first : edit.last])

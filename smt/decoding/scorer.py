"""Scoring drafts, for all three searches. All caching is done here, so that they need do none.

A left-to-right feature's state sums up all that came before. So an edit is rescored only from
where it begins until the state is again what it was, and beam search and forced decoding extend
their hypotheses with the very same functions.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from heapq import nlargest
from itertools import accumulate, repeat
from operator import add, attrgetter, mul
from typing import NamedTuple

from smt.decoding.features import (
    NO_REORDERING,
    Extend,
    Feature,
    LeftToRightFeature,
    OptionFeature,
    SentenceFeature,
    State,
)
from smt.decoding.moves import Edit, Move
from smt.decoding.options import Options
from smt.model.ngrams import END
from smt.model.table import Origin
from smt.result import Candidate, Draft, TranslationOption, gain

States = tuple[Hashable, ...]
"""A state for each left-to-right feature. Drafts in the same states have the same future."""
_score_of = attrgetter("score")


class Scorer:
    """For one sentence."""

    def __init__(
        self, options: Options, features: Sequence[Feature], weights: Mapping[str, float]
    ) -> None:
        self.options, self.source = options, options.source
        size = len(options.tokens)
        self.end = TranslationOption(size, size + 1, END, Origin.TABLE, reordering=NO_REORDERING)
        of_option = [f for f in features if isinstance(f, OptionFeature)]
        begun = {f: f.begin(self.source) for f in features if isinstance(f, LeftToRightFeature)}
        live = {feature: found for feature, found in begun.items() if found}
        idle = [feature for feature in begun if feature not in live]
        self.of_sentence = [f for f in features if isinstance(f, SentenceFeature)]

        self.start: States = tuple(state for state, _ in live.values())
        self.extenders: list[Extend] = [extend for _, extend in live.values()]
        self.left_to_right_weights = [weights[feature.name] for feature in live]
        self.sentence_weights = [weights[feature.name] for feature in self.of_sentence]
        self.batch = min((f.batch for f in self.of_sentence if f.batch), default=None)

        # A candidate lists the features in the method's order, and not kind by kind.
        self.names = tuple(feature.name for feature in features)
        self.weights = tuple(weights[name] for name in self.names)
        by_kind = [*of_option, *live, *self.of_sentence]
        self._places = [len(by_kind) if f in idle else by_kind.index(f) for f in features]
        self._sentence_values: dict[Draft, tuple[float, ...]] = {}

    def scored(self, draft: Draft, rules: "Rules | None" = None) -> "ScoredDraft":
        return ScoredDraft(self, draft, rules)

    def candidate(self, draft: Draft) -> Candidate:
        return self.scored(draft).candidate

    def extensions(
        self, states: States, options: Sequence[TranslationOption]
    ) -> Iterator[tuple[float, States]]:
        """For each option: what it adds to a hypothesis's score, and the states that it leaves."""
        if not (options and states):
            return ((option.score, ()) for option in options)
        scores: Iterable[float] = map(_score_of, options)
        after = []
        for extend, weight, state in zip(
            self.extenders, self.left_to_right_weights, states, strict=True
        ):
            values, new_states = zip(*[extend(state, option) for option in options], strict=True)
            scores = map(add, scores, map(mul, values, repeat(weight)))
            after.append(new_states)
        return zip(scores, zip(*after, strict=True), strict=True)

    def closing(self, states: States) -> float:
        """What the end of the sentence adds."""
        return next(self.extensions(states, [self.end]))[0]

    def sentence_values(self, drafts: Sequence[Draft]) -> list[tuple[float, ...]]:
        """Each draft's value for each feature of the whole sentence."""
        if not self.of_sentence:
            return [()] * len(drafts)
        known = self._sentence_values
        if new := [draft for draft in dict.fromkeys(drafts) if draft not in known]:
            columns = [feature.values(self.source, new) for feature in self.of_sentence]
            known.update(zip(new, zip(*columns, strict=True), strict=True))
        return [known[draft] for draft in drafts]

    def in_order(self, by_kind: Sequence[float]) -> tuple[float, ...]:
        return tuple(map([*by_kind, 0.0].__getitem__, self._places))


class Offers(NamedTuple):
    """What one move proposes at one place, scored."""

    edits: Sequence[Edit]
    scores: Sequence[float]
    best: Edit
    gain: float  # of the best over the draft as it stands
    values: Sequence[Sequence[float]] = ()  # [feature, edit], but for the features of an option


class Rules(NamedTuple):
    """What an experiment forbids the steps after it."""

    protected: Draft = ()  # options that may be moved, but not taken out
    banned: Draft = ()  # options that may not be put in

    def allow(self, edit: Edit, draft: Draft) -> bool:
        for option in self.protected:
            if option not in edit.options and option in draft[edit.first : edit.last]:
                return False
        return all(option not in edit.options for option in self.banned) if self.banned else True


class ScoredDraft:
    """A draft with its score. It never changes, so what it has found out stays true."""

    def __init__(self, scorer: Scorer, options: Draft, rules: Rules | None) -> None:
        self.scorer, self.options = scorer, options
        self.rules = rules
        self._option_scores = list(accumulate([option.score for option in options], initial=0.0))
        ended = (*options, scorer.end)
        self._chains = list(map(_Chain, scorer.extenders, scorer.start, repeat(ended)))
        self._totals = [chain.totals[-1] for chain in self._chains]
        self._totals += scorer.sentence_values([options])[0]
        weights = scorer.left_to_right_weights + scorer.sentence_weights
        self.score: float = self._option_scores[-1] + sum(map(mul, weights, self._totals))
        self._offers: dict[tuple[Move, int], Offers | None] = {}
        self._option_values: list[float] = []

    def offers(self, move: Move, place: int) -> Offers | None:
        """A pass that gains nothing asks only what the pass before it asked."""
        key = move, place
        if key not in self._offers:
            edits = move.propose(self.options, place, self.scorer.options)
            if self.rules:
                edits = [edit for edit in edits if self.rules.allow(edit, self.options)]
            self._offers[key] = self.judge(move, edits) if edits else None
        return self._offers[key]

    def after(self, edit: Edit, protects: bool = False) -> "ScoredDraft":
        rules = self.rules
        if protects:
            rules = Rules(protected=(rules.protected if rules else ()) + edit.options)
        return self.scorer.scored(edit.apply(self.options), rules)

    def under(self, rules: Rules | None) -> "ScoredDraft":
        """The same draft and score, under other rules."""
        twin = copy(self)
        twin.rules, twin._offers = rules, {}
        return twin

    def judge(self, move: Move, edits: Sequence[Edit]) -> Offers:
        """The edits as `move` weighs them."""
        return self.rescore(edits)

    def rescore(self, edits: Sequence[Edit]) -> Offers:
        """The whole sentence's score after each edit."""
        before = self._option_scores
        scores = []
        for first, last, options, _ in edits:
            score = before[first] + before[-1] - before[last]
            for option in options:
                score += option.score
            scores.append(score)
        values = []
        for chain, weight in zip(self._chains, self.scorer.left_to_right_weights, strict=True):
            values.append(totals := chain.totals_after(edits))
            scores = [score + weight * total for score, total in zip(scores, totals, strict=True)]
        if self.scorer.of_sentence:
            edits, scores, values = self._judge_whole(edits, scores, values)
        best = max(scores)
        return Offers(edits, scores, edits[scores.index(best)], gain(self.score, best), values)

    def _judge_whole(
        self, edits: Sequence[Edit], scores: list[float], values: list[list[float]]
    ) -> tuple[list[Edit], list[float], list[list[float]]]:
        """The cheap features have screened the edits. The best go on to the costly ones."""
        scorer = self.scorer
        passed = sorted(nlargest(scorer.batch or len(edits), range(len(edits)), scores.__getitem__))
        rows = scorer.sentence_values([edits[at].apply(self.options) for at in passed])
        added = [sum(map(mul, scorer.sentence_weights, row)) for row in rows]
        values = [[column[at] for at in passed] for column in values]
        return (
            [edits[at] for at in passed],
            [scores[at] + more for at, more in zip(passed, added, strict=True)],
            values + list(map(list, zip(*rows, strict=True))),
        )

    @property
    def candidate(self) -> Candidate:
        """The draft, with the values that make up its score."""
        scorer = self.scorer
        values = scorer.in_order(self._summed() + self._totals)
        return Candidate(self.options, self.score, scorer.names, scorer.weights, values)

    def explain(self, move: Move, offers: Offers) -> tuple[Candidate, list[Candidate]]:
        """The draft as `move` weighed it, and each offer."""
        scorer, found = self.scorer, []
        for edit, score, *totals in zip(offers.edits, offers.scores, *offers.values, strict=True):
            draft = edit.apply(self.options)
            values = scorer.in_order(_sums(draft) + totals)
            about = scorer.names, scorer.weights, values, edit.options, edit.moved
            found.append(Candidate(draft, score, *about))
        spanned = self.options[offers.best.first : offers.best.last]
        return self.candidate._replace(changed=spanned), found

    def _summed(self) -> list[float]:
        if not self._option_values:
            self._option_values = _sums(self.options)
        return self._option_values


def _sums(draft: Draft) -> list[float]:
    return list(map(sum, zip(*[option.values for option in draft], strict=True)))


class _Chain:
    """One left-to-right feature along one draft: its state and its total before each option."""

    __slots__ = ("extend", "options", "states", "totals")

    def __init__(self, extend: Extend, state: State, options: Draft) -> None:
        self.extend, self.options = extend, options
        self.states, self.totals = states, totals = [state], [0.0]
        total = 0.0
        for option in options:
            value, state = extend(state, option)
            total += value
            states.append(state)
            totals.append(total)

    def totals_after(self, edits: Sequence[Edit]) -> list[float]:
        """The feature's value for the whole sentence, after each of these edits."""
        extend, old, states, totals = self.extend, self.options, self.states, self.totals
        size, whole, found = len(old), totals[-1], []
        for first, resume, options, _ in edits:
            state, total = states[first], totals[first]
            for option in options:
                value, state = extend(state, option)
                total += value
            while resume < size and state != states[resume]:
                value, state = extend(state, old[resume])
                total += value
                resume += 1
            found.append(total + (whole - totals[resume]))
        return found

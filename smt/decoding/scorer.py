"""Scoring drafts, for all three searches. All caching is done here, so that they need do none.

A left-to-right feature's state sums up all that came before. So an edit is rescored only from
where it begins until the state is again what it was, and beam search and forced decoding extend
their hypotheses with the very same functions.

Much of that work would go on what follows an edit that is already far behind. Such an edit is
pruned, as beam search prunes a hypothesis: it can no longer win, and is scored to the end only for
a record. About one winner in a hundred is lost so, and is then not among the offers.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from heapq import nlargest
from itertools import repeat
from math import inf, sumprod
from operator import add, attrgetter, mul
from typing import NamedTuple

from smt.decoding.features import (
    FEATURES,
    NO_REORDERING,
    Extend,
    Feature,
    LeftToRightFeature,
    OptionFeature,
    SentenceFeature,
)
from smt.decoding.moves import Edit, Move
from smt.decoding.options import Options
from smt.model.ngrams import END
from smt.model.table import Origin
from smt.result import Candidate, Draft, Shares, TranslationOption, gain

type States = tuple[Hashable, ...]
"""A state for each left-to-right feature. Drafts in the same states have the same future."""
type Transition = tuple[float, int, TranslationOption]
"""What an option adds to the score, and the next state's number. It holds the option too, whose
identity is its key."""
PRUNED = -inf
_score_of = attrgetter("score")


class Scorer:
    """For one sentence."""

    def __init__(
        self, options: Options, features: Sequence[Feature], weights: Mapping[str, float]
    ) -> None:
        self.options, self.source = options, options.source
        size = len(options.tokens)
        of_option = [f for f in features if isinstance(f, OptionFeature)]
        self.end = TranslationOption(
            size,
            size + 1,
            END,
            Origin.TABLE,
            reordering=NO_REORDERING,
            values=(0.0,) * len(of_option),
        )
        begun = {f: f.begin(self.source) for f in features if isinstance(f, LeftToRightFeature)}
        live = {feature: found for feature, found in begun.items() if found}
        self.of_sentence = [f for f in features if isinstance(f, SentenceFeature)]

        self.start: States = tuple(state for state, _ in live.values())
        self.extenders: list[Extend] = [extend for _, extend in live.values()]
        self.sentence_weights = [weights[feature.name] for feature in self.of_sentence]
        self.batch = min((f.batch for f in self.of_sentence if f.batch), default=None)
        self.margin = sum(abs(weights[f.name]) * f.margin for f in self.of_sentence if f.batch)

        # What follows an edit can make up for more, the more that the context weighs.
        self.leeway = max([1.5, *(abs(weights[f.name]) for f in live if not f.is_guard)])
        if any(feature.name not in FEATURES for feature in features):
            self.leeway = inf  # There is no telling what a user's own feature can make up for.

        # A candidate lists the features in the method's order, and not kind by kind.
        self.names = tuple(feature.name for feature in features)
        self.weights = tuple(weights[name] for name in self.names)
        by_kind = {f: place for place, f in enumerate([*of_option, *live, *self.of_sentence])}
        self._places = [by_kind.get(f, -1) for f in features]  # The last value is a 0.
        # Every step from one state by one option that has been worked out. States are numbered.
        self.transitions: dict[tuple[int, int], Transition] = {}
        self._shares: dict[tuple[int, int], tuple[tuple[float, ...], int]] = {}
        self._zeros = [0.0] * (len(self.of_sentence) + 1)
        self._weighted = [(extend, weights[f.name]) for f, (_, extend) in live.items()]
        self._numbers = {self.start: 0}
        self._states = [self.start]
        self._sentence_values: dict[Draft, tuple[float, ...]] = {}

    def scored(self, draft: Draft, rules: Rules | None = None) -> ScoredDraft:
        return ScoredDraft(self, draft, rules)

    def candidate(self, draft: Draft) -> Candidate:
        return self.scored(draft).candidate

    def transition(self, state: int, option: TranslationOption) -> Transition:
        """Work out what `option` does after a state, and remember it in `transitions`."""
        score, states = option.score, []
        for (extend, weight), before in zip(self._weighted, self._states[state]):  # noqa: B905
            value, after = extend(before, option)
            score += weight * value
            states.append(after)
        number = self._numbers.setdefault(key := tuple(states), len(self._states))
        if number == len(self._states):
            self._states.append(key)
        found = self.transitions[state, id(option)] = score, number, option
        return found

    def share(self, state: int, option: TranslationOption) -> tuple[tuple[float, ...], int]:
        """What a known transition adds to each feature, and the next state."""
        key = state, id(option)
        found = self._shares.get(key)
        if found is None:
            values = list(option.values)
            for extend, before in zip(self.extenders, self._states[state]):  # noqa: B905
                values.append(extend(before, option)[0])
            share = self._in_order([*values, *self._zeros])
            found = self._shares[key] = share, self.transitions[key][1]
        return found

    def share_of_sentence(self, draft: Draft) -> tuple[float, ...]:
        others = [0.0] * (len(self.end.values) + len(self.extenders))
        return self._in_order([*others, *self.sentence_values([draft])[0], 0.0])

    def extensions(
        self, states: States, options: Sequence[TranslationOption]
    ) -> Iterator[tuple[float, States]]:
        """For each option: what it adds to a hypothesis's score, and the states that it leaves."""
        if not (options and states):
            return ((option.score, ()) for option in options)
        scores: Iterable[float] = map(_score_of, options)
        after = []
        for (extend, weight), state in zip(self._weighted, states, strict=True):
            values, new_states = zip(*[extend(state, option) for option in options], strict=True)
            scores = map(add, scores, map(mul, values, repeat(weight)), strict=False)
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

    def sentence_scores(self, drafts: Sequence[Draft]) -> list[float]:
        return [sumprod(self.sentence_weights, row) for row in self.sentence_values(drafts)]

    def _in_order(self, by_kind: Sequence[float]) -> tuple[float, ...]:
        return tuple(map(by_kind.__getitem__, self._places))


class Offers(NamedTuple):
    """What one move proposes at one place, scored."""

    edits: Sequence[Edit]
    scores: Sequence[float]
    best: Edit
    gain: float  # of the best over the draft as it stands
    is_local: bool = False  # whether the scores are of less than the whole sentence


class Rules(NamedTuple):
    """What an experiment forbids the steps after it."""

    protected: Draft = ()  # options that may be moved, but not taken out
    banned: Draft = ()  # options that may not be put in

    def allow(self, edit: Edit, draft: Draft) -> bool:
        for option in self.protected:
            if option not in edit.options and option in draft[edit.first : edit.last]:
                return False
        return not self.banned or all(option not in edit.options for option in self.banned)


class ScoredDraft:
    """A draft with its score. It never changes, so what it has found out stays true."""

    def __init__(self, scorer: Scorer, options: Draft, rules: Rules | None) -> None:
        self.scorer, self.options = scorer, options
        self.rules = rules
        self._offers: dict[tuple[Move, int], Offers | None] = {}
        self._ended = (*options, scorer.end)
        self._states, self._totals = [0], [0.0]  # before each option, and after the last
        known, state, total = scorer.transitions.get, 0, 0.0
        for option in self._ended:
            added, state, _ = known((state, id(option))) or scorer.transition(state, option)
            total += added
            self._states.append(state)
            self._totals.append(total)
        self.score = total
        if scorer.of_sentence:
            self.score += scorer.sentence_scores([options])[0]

    def offers(self, move: Move, place: int) -> Offers | None:
        """A pass that gains nothing asks only what the pass before it asked."""
        key = move, place
        if key not in self._offers:
            edits = move.propose(self.options, place, self.scorer.options)
            if self.rules:
                edits = [edit for edit in edits if self.rules.allow(edit, self.options)]
            if edits and self.scorer.batch and not move.is_experiment:
                edits = self._screened(move, edits)
            self._offers[key] = self.judge(move, edits) if edits else None
        return self._offers[key]

    def after(self, edit: Edit, protects: bool = False) -> ScoredDraft:
        rules = self.rules
        if protects:
            rules = Rules(protected=(rules.protected if rules else ()) + edit.options)
        return self.scorer.scored(edit.apply(self.options), rules)

    def under(self, rules: Rules | None) -> ScoredDraft:
        """The same draft and score, under other rules."""
        twin = copy(self)
        twin.rules, twin._offers = rules, {}
        return twin

    def judge(self, move: Move, edits: Sequence[Edit]) -> Offers:
        """The edits as `move` weighs them."""
        is_screened = self.scorer.batch is not None
        return self.rescore(edits, inf if is_screened else move.threshold * self.scorer.leeway)

    def rescore(self, edits: Sequence[Edit], threshold: float = inf) -> Offers:
        """The whole sentence's score after each edit."""
        scores = self._without_sentence_features(edits, threshold)
        if self.scorer.of_sentence:
            added = self.scorer.sentence_scores([edit.apply(self.options) for edit in edits])
            scores = list(map(add, scores, added, strict=True))
        return self._offers_of(edits, scores)

    def _without_sentence_features(self, edits: Sequence[Edit], threshold: float) -> list[float]:
        known, transition = self.scorer.transitions.get, self.scorer.transition
        old, states, totals = self._ended, self._states, self._totals
        size, whole, scores = len(old), totals[-1], []
        for first, resume, options, _ in edits:
            state, score = states[first], totals[first]
            for option in options:
                added, state, _ = known((state, id(option))) or transition(state, option)
                score += added
            if score < totals[resume] - threshold:
                scores.append(PRUNED)
                continue
            while state != states[resume] and resume < size:
                option = old[resume]
                added, state, _ = known((state, id(option))) or transition(state, option)
                score += added
                resume += 1
            scores.append(score + (whole - totals[resume]))
        return scores

    def in_full(self, offers: Offers) -> Offers | None:
        """With a score for each pruned edit too, but without any that would have won."""
        if PRUNED not in offers.scores:
            return offers
        bar = max(self.score, *offers.scores)
        rows = zip(offers.edits, self.rescore(offers.edits).scores, offers.scores, strict=True)
        losers = [(edit, score) for edit, score, was in rows if was != PRUNED or score < bar]
        return self._offers_of(*zip(*losers, strict=True)) if losers else None

    def _offers_of(self, edits: Sequence[Edit], scores: Sequence[float]) -> Offers:
        best = max(scores)
        return Offers(edits, scores, edits[scores.index(best)], gain(self.score, best))

    def _screened(self, move: Move, edits: Sequence[Edit]) -> list[Edit]:
        """The cheap features have their say first. The best edits go on to the costly ones."""
        margin = self.scorer.margin if move.threshold < inf else inf
        scores = self._without_sentence_features(edits, margin + self.scorer.leeway)
        passed = nlargest(self.scorer.batch or 0, range(len(edits)), scores.__getitem__)
        # With a weight of 0, a margin may be NaN, which rules nothing out.
        return [edits[at] for at in sorted(passed) if not scores[at] < self._totals[-1] - margin]

    @property
    def candidate(self) -> Candidate:
        """The draft, with the values that make up its score."""
        return self._candidate(self.options, self.score, self._shares)

    def explain(self, move: Move, offers: Offers) -> tuple[Candidate, list[Candidate]]:
        """The draft as `move` weighed it, and each offer."""
        found = list(map(self.explained, offers.edits, offers.scores, strict=True))
        spanned = self.options[offers.best.first : offers.best.last]
        return self._candidate(self.options, self.score, self._shares, spanned), found

    def explained(self, edit: Edit, score: float) -> Candidate:
        """An edit that has been scored to the end."""
        share_of, old, states = self.scorer.share, self._ended, self._states
        first, resume, options, moved = edit
        state, shares = states[first], self._shares[:first]
        for option in options:
            share, state = share_of(state, option)
            shares += (share,)
        while state != states[resume] and resume < len(old):
            share, state = share_of(state, old[resume])
            shares += (share,)
            resume += 1
        shares += self._shares[resume:]
        return self._candidate(edit.apply(self.options), score, shares, options, moved)

    def _candidate(
        self, draft: Draft, score: float, shares: Shares, changed: Draft = (), moved: Draft = ()
    ) -> Candidate:
        scorer = self.scorer
        if scorer.of_sentence:
            shares += (scorer.share_of_sentence(draft),)
        return Candidate(draft, score, scorer.names, scorer.weights, shares, changed, moved)

    @cached_property
    def _shares(self) -> Shares:
        found = map(self.scorer.share, self._states[:-1], self._ended, strict=True)
        return tuple([share for share, _ in found])

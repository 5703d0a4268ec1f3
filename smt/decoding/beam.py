"""Beam search by stack decoding (Koehn, Och and Marcu 2003).

A translation grows left to right. Stack n holds the hypotheses that cover n English words, and only
the best few of them are extended. Three ideas keep that small and fair:

    recombination   Hypotheses in the same state have the same future, so only the best goes on.
    future cost     They are ranked by their score plus an estimate for the words still to do,
                    or those that took the easy words first would crowd out the rest.
    pruning         A stack keeps so many (histogram), and none far behind its best (threshold).

The n-best list comes from the hypotheses that were recombined: each is another way to reach a
point on a finished path.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from heapq import heapify, heappop, heappush
from itertools import count, islice
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from smt.decoding.budget import Budget
from smt.decoding.options import Options, PhraseOptions
from smt.decoding.scorer import Scorer, States
from smt.result import (
    Candidate,
    Draft,
    Hypothesis,
    SentenceTrace,
    Stack,
    TranslationOption,
    distinct,
    says_something,
    text_of,
)
from smt.settings import Settings

THRESHOLD = 11.0
PATHS_A_TEXT = 30  # Many paths spell the same text. For each text wanted, so many are looked at.
RESCORED = 100  # how many paths the features of the whole sentence choose among
# Work is counted in extensions of a hypothesis by an option.
EXTENSIONS_A_CHARACTER, MOST_EXTENSIONS = 0.8, 600_000
USUAL_BREADTH = 300  # see `rate`

type Key = tuple[int, States]  # a coverage, and the features' states


class _OpenStack:
    def __init__(self, keeps_losers: bool) -> None:
        self.hypotheses: dict[Key, Hypothesis] = {}
        self.least = float("-inf")  # the priority that the threshold lets in
        self.hopeless = self.extended = 0
        self._losers: list[tuple[Key, Hypothesis]] | None = [] if keeps_losers else None

    def add(self, key: Key, new: Hypothesis) -> None:
        """Recombination."""
        winner = self.hypotheses.setdefault(key, new)
        if winner is not new:
            loser = new
            if new.score > winner.score:
                self.hypotheses[key], loser = new, winner
            if self._losers is not None:
                self._losers.append((key, loser))

    def ranked(self) -> list[tuple[Key, Hypothesis]]:
        return sorted(self.hypotheses.items(), key=lambda item: item[1].priority, reverse=True)

    def closed(self) -> Stack:
        size = self.extended or None
        ranked = tuple(hypothesis for _, hypothesis in self.ranked())
        recombined = tuple((loser, self.hypotheses[key]) for key, loser in self._losers or ())
        return Stack(ranked[:size], ranked[size:] if size else (), recombined, self.hopeless)


def rate(settings: Settings) -> tuple[float, float]:
    """The work that a character earns, and the most for a text."""
    # A narrow search fills its stacks and uses its starts more fully than a wide one. On prose,
    # threshold pruning leaves a very wide one's stacks mostly empty.
    breadth = (settings.stack_size + 5) * (settings.distortion_limit + 4)
    return EXTENSIONS_A_CHARACTER * min(breadth, sqrt(breadth * USUAL_BREADTH)), MOST_EXTENSIONS


def search(
    scorer: Scorer, settings: Settings, keeps_losers: bool, budget: Budget | None = None
) -> tuple[Stack, ...]:
    """The stacks, by the number of words covered. The last is not pruned."""
    budget = budget or Budget().open([t.text for t in scorer.source.tokens], *rate(settings))
    frontier = _Frontier(scorer, settings.distortion_limit)
    stacks = [_OpenStack(keeps_losers) for _ in range(len(scorer.source.tokens) + 1)]
    stacks[0].add((0, scorer.start), Hypothesis(0.0, frontier.future_cost(0), 0))
    reserve = max(0, budget.left) / len(stacks) / 2  # for each stack, so that none is starved
    for done, stack in enumerate(stacks[:-1], 1):
        best = stack.ranked()[: settings.stack_size]  # histogram pruning
        for (covered, states), previous in best:
            if stack.extended and not budget.allows(reserve * (len(stacks) - done)):
                break
            options, outcomes = frontier.after(covered)
            stack.extended += 1
            budget.spend(len(options))
            extensions = scorer.extensions(states, options)
            for option, (coverage, words, future_cost), (added, after) in zip(
                options, outcomes, extensions, strict=True
            ):
                score, onto = previous.score + added, stacks[words]
                priority = score + future_cost
                if priority < onto.least:  # threshold pruning
                    onto.hopeless += 1
                    continue
                if priority - THRESHOLD > onto.least:
                    onto.least = priority - THRESHOLD
                new = Hypothesis(score, future_cost, coverage, option, previous)
                onto.add((coverage, after), new)

    # All that is left to pay for now is the end of the sentence.
    finished = stacks[-1].hypotheses
    for key, hypothesis in finished.items():
        finished[key] = hypothesis._replace(future_cost=scorer.closing(key[1]))
    return tuple(stack.closed() for stack in stacks)


class _Frontier:
    """What may come next, and what will then remain, for each coverage."""

    def __init__(self, scorer: Scorer, distortion_limit: int) -> None:
        assert isinstance(scorer.options, PhraseOptions)
        self._options, self._limit = scorer.options, distortion_limit
        self._size = len(scorer.source.tokens)
        self._after: dict[int, tuple[Draft, list[tuple[int, int, float]]]] = {}
        self._future_costs: dict[int, float] = {}

    def after(self, covered: int) -> tuple[Draft, list[tuple[int, int, float]]]:
        """The options that fit, each with the coverage, words done and future cost it leads to."""
        if covered not in self._after:
            options: Draft = ()
            outcomes = []
            for start, end in self._free_spans(covered):
                more = self._options.of(start, end)
                if end == start + 1 and (nothing := self._options.empty(start)):
                    more += (nothing,)
                coverage = covered | more[0].coverage
                options += more
                outcomes += [(coverage, coverage.bit_count(), self.future_cost(coverage))] * len(
                    more
                )
            self._after[covered] = options, outcomes
        return self._after[covered]

    def future_cost(self, covered: int) -> float:
        """The sum of each gap's estimate."""
        if covered not in self._future_costs:
            total, left = 0.0, ~covered & ((1 << self._size) - 1)
            while left:
                first = left & -left
                beyond = (left + first) & ~left  # The carry runs to the end of the gap.
                total += self._options.cover(first.bit_length() - 1, beyond.bit_length() - 1)[0]
                left -= beyond - first
            self._future_costs[covered] = total
        return self._future_costs[covered]

    def _free_spans(self, covered: int) -> Iterator[tuple[int, int]]:
        gap = first_gap(covered)
        for start in range(gap, min(self._size, gap + self._limit + 1)):
            for end in self._options.ends(start):
                if covered & ((1 << end) - (1 << start)):
                    break
                yield start, end


def first_gap(coverage: int) -> int:
    """The first word that is not covered."""
    return (~coverage & (coverage + 1)).bit_length() - 1


def nbest(scorer: Scorer, stacks: Sequence[Stack], most: int) -> tuple[Candidate, ...]:
    """The best translations, each with a different text. None, if all of them say nothing."""
    drafts = filter(says_something, _paths(stacks, max(RESCORED, most * PATHS_A_TEXT)))
    if scorer.of_sentence:
        screened = list(islice(drafts, scorer.batch or max(RESCORED, most * PATHS_A_TEXT)))
        scorer.sentence_values(screened)  # in one batch
        rescored = sorted(map(scorer.candidate, screened), key=attrgetter("score"), reverse=True)
        return distinct(rescored, most)
    best: dict[str, Draft] = {}
    for draft in drafts:
        best.setdefault(text_of(draft), draft)
        if len(best) == most:
            break
    return tuple(map(scorer.candidate, best.values()))


def _paths(stacks: Sequence[Stack], most: int) -> Iterator[Draft]:
    """Finished paths, best first. A path is a hypothesis, and the options that follow it."""
    losers = defaultdict(list)
    for stack in stacks:
        for loser, winner in stack.recombined:
            losers[id(winner)].append(loser)
    order = count()  # so that of two equal paths the earlier comes first
    queue: list[tuple[float, int, Hypothesis, Draft]]
    queue = [(-whole.priority, next(order), whole, ()) for whole in stacks[-1].kept]
    heapify(queue)
    for _ in range(most):
        if not queue:
            return
        cost, _, hypothesis, rest = heappop(queue)
        yield hypothesis.draft + rest
        while hypothesis.option and hypothesis.previous:
            for loser in losers[id(hypothesis)]:
                heappush(queue, (cost + hypothesis.score - loser.score, next(order), loser, rest))
            rest = (hypothesis.option, *rest)
            hypothesis = hypothesis.previous


class Cause(StrEnum):
    """Why a derivation went no further."""

    PRUNED = "pruned"  # its stack had no room for it
    HOPELESS = "hopeless"  # it was too far behind the best in its stack
    RECOMBINED = "recombined"  # a better hypothesis had the same future
    DISTORTION = "distortion"  # its next phrase lay beyond the distortion limit
    NOT_OFFERED = "not offered"  # its next phrase was not among its span's few options
    OUTSCORED = "outscored"  # it reached the last stack, where another scored higher


class Loss(NamedTuple):
    stack: int  # the one that it fell out of, or never got into
    cause: Cause
    draft: Draft  # as far as that stack
    hypothesis: Hypothesis | None = None  # if it got in
    winner: Hypothesis | None = None  # that it was recombined with, or outscored by


def where_lost(
    sentence: SentenceTrace, draft: Draft, options: Options, settings: Settings
) -> Loss | None:
    """Follow a derivation through a recorded search. None if it is the one that was output."""
    if [option[:3] for option in draft] == [option[:3] for option in sentence.final.draft]:
        return None
    previous = sentence.stacks[0].kept[0]
    for done, option in enumerate(draft, 1):
        words = (previous.coverage | option.coverage).bit_count()
        stack, so_far = sentence.stacks[words], draft[:done]
        for hypothesis, winner in stack.recombined:
            if _continues(hypothesis, previous, option):
                return Loss(words, Cause.RECOMBINED, so_far, hypothesis, winner)
        for hypothesis in stack.pruned:
            if _continues(hypothesis, previous, option):
                return Loss(words, Cause.PRUNED, so_far, hypothesis)
        kept = [hypothesis for hypothesis in stack.kept if _continues(hypothesis, previous, option)]
        if not kept:
            offered = (*options.of(option.start, option.end), options.empty(option.start))
            if option[:3] not in [one[:3] for one in offered if one]:
                return Loss(words, Cause.NOT_OFFERED, so_far)
            is_far = option.start > first_gap(previous.coverage) + settings.distortion_limit
            return Loss(words, Cause.DISTORTION if is_far else Cause.HOPELESS, so_far)
        previous = kept[0]
    last = len(sentence.stacks) - 1
    return Loss(last, Cause.OUTSCORED, draft, previous, sentence.stacks[last].kept[0])


def _continues(hypothesis: Hypothesis, previous: Hypothesis, option: TranslationOption) -> bool:
    last = hypothesis.option
    return hypothesis.previous is previous and last is not None and last[:3] == option[:3]

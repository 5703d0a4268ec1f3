"""The refinement loop: hill climbing from a first draft (Germann et al. 2001).

`additive`, `words` and `phrases` are this one loop, with different features and moves. It knows
nothing of either. The numbered comments in it are the pseudocode that the Translate page shows.

Two moves, empty and usage, are experiments: each is tried only by chance. One that lowers the
score meets one of three fates.

    reject   It is turned down, like any other offer.
    follow   Once the climb is stuck, it is put in anyway and the words around it are repaired.
             The best draft seen is the output. This is iterated local search.
    keep     In the first pass, it is put in anyway and protected. Nothing takes it out again.
"""

from collections.abc import Hashable, Iterator, Sequence
from hashlib import blake2b
from math import inf, sqrt

from smt.decoding.budget import Budget
from smt.decoding.moves import MOVES, Move
from smt.decoding.options import Options
from smt.decoding.recording import Recorder
from smt.decoding.scorer import Offers, Rules, ScoredDraft, Scorer
from smt.result import Draft, Stop, gain
from smt.settings import FOLLOW, KEEP, Settings

MAX_PASSES = 20
IDLE_PASSES = 3  # while chance plays a part, one unlucky pass must not end the search
# Work is counted in tries of a move and in their offers. Both cost double in LONG tokens.
WORK_A_CHARACTER, MOST_WORK, LONG = 11, 150_000, 50
COUNTED_OFFERS = 12  # of one try, so that a user's own move may make many
WITH_THE_NETWORK = 6.5  # times the work, since each option that it reads is counted too


def refine(first: ScoredDraft, plan: Plan, recorder: Recorder) -> tuple[ScoredDraft, Stop]:
    # 1 draft = best = the given translation, or else the greedy one
    draft = best = first
    # 2 repeat
    while True:
        # 3 for each move, at each place (an experiment only if its draw succeeds)
        for move, place in plan.next_pass(best):
            # 4 offers = what the move proposes there
            if offers := plan.offers(draft, move, place):
                # 5 if the best offer scores higher than the draft: draft = that offer
                if offers.gain > 0:
                    before, draft = draft, draft.after(offers.best, plan.protects(move))
                    recorder.step(move, before, offers, draft)
                # 6 else if it is an experiment to follow or keep: put it in anyway
                elif plan.insists_on(move, draft, offers):
                    draft = _experiment(draft, move, offers, plan, recorder)
                else:
                    recorder.step(move, draft, offers, draft)
                best = plan.best_after_step(best, draft)
        # 7 if the pass did not end on the best draft: go back to it
        best = draft if _beats(draft, best) else best
        recorder.end_pass(draft, best)
        draft = best
        # 8 until the score has stopped rising
        if stop := plan.reason_to_stop(best):
            # 9 return the best draft
            return best, stop


def _experiment(
    draft: ScoredDraft, move: Move, offers: Offers, plan: Plan, recorder: Recorder
) -> ScoredDraft:
    """The move's first offer is the experiment proper. Any others have been weighed, and lost."""
    if len(offers.edits) > 1:
        recorder.step(move, draft, offers, draft)
        offers = draft.judge(move, offers.edits[:1])
    forced = draft.after(offers.best, protects=True)
    recorder.begin_experiment(move, draft, offers, forced)
    if plan.protects(move):
        recorder.end_experiment(forced, forced, is_kept=True)
        return forced
    word = offers.best.options[0].start
    trial = _repaired(forced, word, plan, recorder)
    if move.waits:  # Such a word seldom deserves to stay. It may go, but not for what it replaced.
        replaced = draft.options[offers.best.first : offers.best.last]
        trial = _repaired(trial.under(Rules(banned=replaced)), word, plan, recorder)
        trial = _repaired(trial.under(None), word, plan, recorder)
    winner = trial.under(None) if _beats(trial, draft) else draft
    recorder.end_experiment(trial, winner)
    return winner


def _repaired(draft: ScoredDraft, word: int, plan: Plan, recorder: Recorder) -> ScoredDraft:
    """One pass, over a word and its two neighbours alone."""
    for move in plan.repairs:
        for place in _places_around(draft.options, word, move):
            if offers := plan.offers(draft, move, place):
                after = draft.after(offers.best) if offers.gain > 0 else draft
                # `additive` may like an offer that lowers the sentence's score. That is no repair.
                if after is draft or _beats(after, draft):
                    recorder.step(move, draft, offers, after)
                    draft = after
    return draft


def _places_around(draft: Draft, word: int, move: Move) -> list[int]:
    at = next(at for at, option in enumerate(draft) if option.start <= word < option.end)
    near = range(max(0, at - 1), min(len(draft), at + 2))
    if move.counts_options:
        return list(near)
    return [word for at in near for word in range(draft[at].start, draft[at].end)]


def _beats(draft: ScoredDraft, other: ScoredDraft) -> bool:
    return draft is not other and gain(other.score, draft.score) > 0


def refinement_rate(
    settings: Settings, moves: Sequence[Move], scorer: Scorer
) -> tuple[float, float]:
    """The work that a character earns, and the most for a text. Experiments need repairs."""
    own_moves = sum(move.name not in MOVES for move in moves)
    rate = WORK_A_CHARACTER * (1 + own_moves) * (1 + 3.5 * sqrt(settings.usage))
    return (rate * WITH_THE_NETWORK, inf) if scorer.batch else (rate, MOST_WORK)


class Plan:
    """All that the settings decide: what each pass tries, and how long to go on."""

    def __init__(
        self, settings: Settings, moves: Sequence[Move], options: Options, budget: Budget
    ) -> None:
        self._budget, self._unit = budget, 1 + len(options.tokens) / LONG
        self._paid: dict[int, Offers] = {}
        self._places = {move: list(move.places(options)) for move in moves}
        self._words, self._seed = [token.form for token in options.tokens], settings.seed
        self._chances = {move: getattr(settings, move.name) for move in moves if move.is_experiment}
        self.repairs = [move for move in moves if not move.is_experiment]
        self._fate = settings.experiments if any(self._chances.values()) else None
        self._passes = self._idle_passes = 0
        self._best: ScoredDraft | None = None  # as the pass began
        self._followed: set[Hashable] = set()

    def next_pass(self, best: ScoredDraft) -> Iterator[tuple[Move, int]]:
        """It is cut short if the budget runs out."""
        self._passes, self._best = self._passes + 1, best
        for move, places in self._places.items():
            chance = self._chance(move)
            if 0 < chance < 1:
                places = [place for place in places if self._draw(move, place) < chance]
            for place in places if chance else ():
                if not self._budget.allows():
                    return
                yield move, place

    def offers(self, draft: ScoredDraft, move: Move, place: int) -> Offers | None:
        """What the move proposes there, paid for from the budget."""
        offers = draft.offers(move, place)
        work = 1 + (min(len(offers.edits), COUNTED_OFFERS) if offers else 0)
        if offers and draft.scorer.batch and id(offers) not in self._paid:
            self._paid[id(offers)] = offers
            # The network reads each offer from its edit to the end.
            work += sum(len(draft.options) - edit.first for edit in offers.edits)
        self._budget.spend(work * self._unit)
        return offers

    def _draw(self, move: Move, place: int) -> float:
        """From 0 up to 1. It depends on nothing else, so no slider reshuffles another."""
        key = f"{self._seed} {self._passes} {place} {self._words[place]} {move.name}"
        return int.from_bytes(blake2b(key.encode(errors="replace"), digest_size=6).digest()) / 2**48

    def _chance(self, move: Move) -> float:
        is_stuck = self._fate == FOLLOW and self._idle_passes > 0
        if not move.is_experiment:
            return 0 if is_stuck else 1  # It has just been tried everywhere, on this very draft.
        if self._fate == KEEP and self._passes > 1:
            return 0  # or in time every word would be an experiment
        if self._fate == FOLLOW and move.waits and not is_stuck:
            return 0
        return float(self._chances[move])

    def protects(self, move: Move) -> bool:
        return self._fate == KEEP and move.is_experiment

    def insists_on(self, move: Move, draft: ScoredDraft, offers: Offers) -> bool:
        """Whether an offer that does not raise the score goes in all the same."""
        if not move.is_experiment or self._fate != FOLLOW:
            return self.protects(move)
        if not self._idle_passes:
            return False
        # The same word among the same neighbours would only be repaired in the same way.
        first, last, options, _ = offers.edits[0]
        setting = [
            option[:3] for option in (*draft.options[max(0, first - 1) : last + 1], *options)
        ]
        is_new = tuple(setting) not in self._followed
        self._followed.add(tuple(setting))
        return is_new

    def best_after_step(self, best: ScoredDraft, draft: ScoredDraft) -> ScoredDraft:
        if self._fate == FOLLOW:
            return draft if _beats(draft, best) else best
        # Under `keep`, there is no going back to before an experiment.
        return best if draft.rules is best.rules else draft

    def reason_to_stop(self, best: ScoredDraft) -> Stop | None:
        if self._budget.ran_out:
            return Stop.BUDGET
        self._idle_passes = self._idle_passes + 1 if best is self._best else 0
        by_chance = any(0 < chance < 1 for chance in self._chances.values())
        if self._fate == FOLLOW:
            enough, reason = 2, Stop.FOLLOWED
        elif self._fate != KEEP and by_chance:
            enough, reason = IDLE_PASSES, Stop.IDLE
        else:
            enough, reason = 1, Stop.CONVERGED
        if self._idle_passes == enough:
            return reason
        return Stop.PASS_LIMIT if self._passes == MAX_PASSES else None

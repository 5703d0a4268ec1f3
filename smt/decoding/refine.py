"""The refinement loop: hill climbing from a first draft (Germann et al. 2001).

`additive`, `words` and `phrases` are this one loop, with different features and moves. It knows
nothing of either. The numbered comments in it are the pseudocode that the Translate page shows.
"""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import product

from smt.decoding.moves import Move
from smt.decoding.recording import Recorder
from smt.decoding.scorer import ScoredDraft
from smt.result import Stop, gain
from smt.settings import Settings

MAX_PASSES = 20
IDLE_PASSES = 3  # while chance plays a part, one unlucky pass must not end the search


def refine(
    first: ScoredDraft, moves: Sequence[Move], luck: "Luck", recorder: Recorder
) -> tuple[ScoredDraft, Stop]:
    # 1 draft = best = the given translation, or else the greedy one
    draft = best = first
    # 2 repeat
    number = 0
    while True:
        number += 1
        # 3 for each move, at each place in the sentence
        for move, place in product(moves, range(len(luck.words))):
            # 4 offers = what the move proposes there (an experiment only if its draw succeeds)
            if move.is_experiment and not luck.succeeds(move, place, number):
                continue
            if offers := draft.offers(move, place):
                # 5 if the best offer scores higher than the draft: draft = that offer
                after = draft.after(offers.best) if offers.gain > 0 else draft
                recorder.step(move, place, draft, offers, after)
                draft = after
        # 6 if the pass raised the score: best = draft, else: draft = best
        improved = gain(best.score, draft.score) > 0
        recorder.end_pass(draft, best, improved)
        draft = best = draft if improved else best
        # 7 until the score has stopped rising
        if stop := luck.reason_to_stop(number, improved):
            # 8 return the best draft
            return best, stop


class Luck:
    """The only chance in a search: which experiments are tried, and so how long to keep trying."""

    def __init__(self, settings: Settings, moves: Sequence[Move], words: Sequence[str]) -> None:
        self._seed, self.words = settings.seed, words
        self._chances = {move: getattr(settings, move.name) for move in moves if move.is_experiment}
        self._plays_a_part = any(0 < chance < 1 for chance in self._chances.values())
        self._last_rise = 0

    def succeeds(self, move: Move, place: int, pass_number: int) -> bool:
        chance = self._chances[move]
        if chance in (0, 1):
            return chance == 1
        return draw(self._seed, pass_number, place, self.words[place], move.name) < chance

    def reason_to_stop(self, pass_number: int, improved: bool) -> Stop | None:
        if improved:
            self._last_rise = pass_number
        elif not self._plays_a_part:
            return Stop.CONVERGED
        elif pass_number - self._last_rise == IDLE_PASSES:
            return Stop.IDLE
        return Stop.PASS_LIMIT if pass_number == MAX_PASSES else None


def draw(seed: int, pass_number: int, place: int, word: str, move: str) -> float:
    """A number from 0 up to 1 that depends on nothing else, so no slider reshuffles another."""
    key = f"{seed} {pass_number} {place} {word} {move}".encode(errors="replace")
    return int.from_bytes(blake2b(key, digest_size=6).digest()) / 2**48

"""The refinement loop: hill climbing from a first draft (Germann et al. 2001).

    1  draft = the given translation, or else the greedy one
    2  repeat
    3      for each move, at each place in the sentence
    4          offers = what the move proposes there (an experiment only if its draw succeeds)
    5          if the best offer scores higher than the draft: draft = that offer
    6      if the pass lowered the sentence's score: go back to the best draft
    7  until the score has stopped rising
    8  return the best draft

`additive`, `words` and `phrases` are this loop with different scorers and moves.
"""

from hashlib import blake2b

from smt.decoding.moves import OFFERS
from smt.decoding.scorer import NO_EDIT, Edit, Scorer
from smt.decoding.settings import Move, Settings
from smt.decoding.trace import Draft, Pass, Step, Stop, gain

MAX_PASSES = 20
IDLE_PASSES = 3  # while chance plays a part, one unlucky pass must not end the search


def refine(scorer: Scorer, settings: Settings, record: bool) -> tuple[tuple[Pass, ...], Stop]:
    """Improve the draft that `scorer` holds, and leave it holding the best."""
    chances = {Move.EMPTY: settings.empty, Move.USAGE: settings.usage}
    by_chance = any(0 < chances.get(move, 1) < 1 for move in settings.moves)
    best, best_score = scorer.draft, scorer.score
    passes: list[Pass] = []
    rejected: dict[tuple[Move, int], Step | None] = {}  # holds until the draft changes
    idle = 0
    while idle < (IDLE_PASSES if by_chance else 1):
        if len(passes) == MAX_PASSES:
            return tuple(passes), Stop.PASS_LIMIT
        number, steps = len(passes) + 1, []
        for move in settings.moves:
            chance = chances.get(move, 1)
            for place, token in enumerate(scorer.tokens):
                if not record and (move, place) in rejected:
                    continue  # Whatever the draw, nothing would change.
                if chance < 1 and draw(settings.seed, number, place, token.form, move) >= chance:
                    continue
                if (move, place) in rejected:
                    step = rejected[move, place]
                else:
                    kept, step = _try(scorer, move, OFFERS[move](scorer, place), record)
                    if kept:
                        rejected.clear()
                    else:
                        rejected[move, place] = step
                if step:
                    steps.append(step)

        improved = gain(best_score, scorer.score) > 0
        if improved:
            best, best_score, idle = scorer.draft, scorer.score, 0
        else:
            idle += 1
            if scorer.draft != best:
                undo = _undo(scorer, best)
                steps += [undo] if record else []
                rejected.clear()
        passes.append(Pass(number, tuple(steps), improved, scorer.score))
    return tuple(passes), Stop.IDLE if by_chance else Stop.CONVERGED


def draw(seed: int, pass_number: int, place: int, word: str, move: Move) -> float:
    """A number from 0 up to 1 that depends on nothing else, so no slider reshuffles another."""
    key = f"{seed} {pass_number} {place} {word} {move}".encode(errors="replace")
    return int.from_bytes(blake2b(key, digest_size=6).digest()) / 2**48


def _try(scorer: Scorer, move: Move, edits: list[Edit], record: bool) -> tuple[bool, Step | None]:
    """Take the best edit if it beats the draft. Returns whether it did, and the step's record."""
    if not edits:
        return False, None
    offers = [scorer.explain(move, edit) for edit in edits] if record else []
    scores = [o.score for o in offers] if record else [scorer.judge(move, edit) for edit in edits]
    winner = edits[scores.index(max(scores))]
    standing = scorer.standing(move, winner)
    kept = gain(standing, max(scores)) > 0
    if record:
        unchanged = winner._replace(pieces=scorer.draft[winner.first : winner.last])
        current = scorer.explain(move, unchanged)._replace(score=standing)
    if kept:
        scorer.hold(winner.apply(scorer.draft))
    if not record:
        return kept, None
    offers.sort(key=lambda offer: -offer.score)
    return kept, Step(move, current, tuple(offers), kept, scorer.score)


def _undo(scorer: Scorer, best: Draft) -> Step:
    current = scorer.explain(None, NO_EDIT)._replace(changed=scorer.draft)
    scorer.hold(best)
    earlier = scorer.explain(None, NO_EDIT)._replace(changed=best)
    return Step(Move.UNDO, current, (earlier,), True, scorer.score)

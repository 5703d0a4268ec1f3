"""Tuning, small enough to watch: from the noisy channel's weights, on the built-in sentences.

Every second sentence is held out. BLEU on those says whether the weights are better, or have only
come to suit the sentences that they were tuned on.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from smt.corpus.pairs import Pair
from smt.evaluation.channel import METHOD, WEIGHTS
from smt.evaluation.metrics import score
from smt.evaluation.sentences import Sentence, evenly, everyday
from smt.methods import run
from smt.model.model import Model
from smt.settings import Settings
from smt.training.tuning import tune_by_rounds

ROUNDS = 4


class Round(NamedTuple):
    weights: dict[str, float]
    tuned_on: float  # BLEU
    held_out: float


class Tuning(NamedTuple):
    rounds: tuple[Round, ...] = ()  # so far. Round 0 is the start
    share: float = 0.0  # of the work that is done
    own_weights: float = 0.0  # BLEU on the held-out sentences, by the weights that the model has


def split(size: int) -> tuple[Sequence[Sentence], Sequence[Sentence]]:
    """So many sentences to tune on, and those that are held out."""
    return evenly(everyday()[::2], size), everyday()[1::2]


def watch_tuning(
    model: Model,
    tuned_on: Sequence[Sentence],
    held_out: Sequence[Sentence],
    report: Callable[[Tuning], None],
) -> Tuning:
    def measured(weights: dict[str, float]) -> Round:
        return Round(weights, _bleu(model, weights, tuned_on), _bleu(model, weights, held_out))

    def tell(share: float) -> None:
        report(Tuning(tuple(rounds), share, own_weights))

    own_weights, rounds = _bleu(model, {}, held_out), [measured(WEIGHTS)]
    pairs = [Pair(one.english, one.reference) for one in tuned_on]
    for weights in tune_by_rounds(model, METHOD, pairs, WEIGHTS, tell, ROUNDS):
        rounds.append(measured(weights))
    return Tuning(tuple(rounds), 1.0, own_weights)


def translation(model: Model, weights: Mapping[str, float], english: str) -> str:
    return run(model, english, Settings(METHOD, weights=tuple(weights.items())), False).text


def _bleu(model: Model, weights: Mapping[str, float], sentences: Sequence[Sentence]) -> float:
    outputs = [translation(model, weights, one.english) for one in sentences]
    return score(outputs, [one.reference for one in sentences]).bleu

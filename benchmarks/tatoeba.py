"""Tatoeba alone, as Moses had it: training, tuning, and how good that model is."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import smt
from benchmarks.cost import Fresh
from benchmarks.inputs import Inputs
from benchmarks.python import train_and_save, translate_all
from benchmarks.table import Row, timed
from smt.corpus.pairs import Pair
from smt.evaluation.metrics import score
from smt.training.tuning import tune


def measure(inputs: Inputs) -> Iterator[Row]:
    path, references = inputs.path(".smt"), [pair.chinese for pair in inputs.everyday]
    with Fresh() as python:
        cost = python.cost(train_and_save, inputs.training, path)
        yield timed(f"Training on {len(inputs.training):,} pairs, and saving", cost)
    with Fresh() as python:
        cost = python.cost(_tune, path, inputs.dev)
        yield timed(f"Tuning words and phrases on {len(inputs.dev):,} pairs, and saving", cost)
        for method in ("phrases", "beam"):
            cost = python.cost(translate_all, inputs.everyday, method, path)
            bleu = f"BLEU {score(python.result, references).bleu:.1f}"
            yield timed(f"{method}: {len(references):,} test sentences", cost, note=bleu)


def _tune(path: Path, dev: Sequence[Pair]) -> None:
    model = smt.load_model(path)
    weights = {method: tune(model, method, dev, lambda _: None) for method in ("words", "phrases")}
    model.with_weights(weights).save(path)

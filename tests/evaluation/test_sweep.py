import random

import pytest

import smt
from smt.display.lab import finding, number
from smt.evaluation.outcomes import Outcome, measure_run, outcome
from smt.evaluation.sentences import Sentence
from smt.evaluation.sweep import (
    CHANCES,
    Sweep,
    chances,
    distinct_outputs,
    plotting_range,
    weights_around,
)
from smt.settings import Settings

MAP = Sweep(Settings(seed=7), dict.fromkeys(CHANCES, chances(5)), seeds=3)


def invent(sweep, score):
    """Runs of two sentences, of which the first has this score and a text to match."""
    scores = {settings: score(settings) for settings in sweep.plan}
    return {
        settings: [Outcome(str(value), value, (), 0, None), Outcome("魚", 0.0, (), 0, None)]
        for settings, value in scores.items()
    }


def verdict(sweep, runs, parameter):
    effect = sweep.effect(runs, "score", parameter)
    return finding(effect, parameter, "score", sweep.base, 2).verdict


def test_a_map_runs_every_point_with_seeds_from_the_chosen_one():
    assert len(set(MAP.plan)) == 75
    assert MAP.grid[0.25, 1] == [Settings(empty=0.25, usage=1, seed=seed) for seed in (7, 8, 9)]


def test_a_weight_is_varied_with_the_other_weights_kept():
    sweep = Sweep(Settings(weights=(("empty", 1), ("forward", 2))), {"empty_weight": [3]}, 1)
    assert sweep.plan == (Settings(weights=(("empty", 3), ("forward", 2))),)


@pytest.mark.parametrize("tuned", [2.7, -0.32, 0.038, 0.0])
def test_a_weights_curve_has_zero_and_the_tuned_value(tuned):
    assert {0, tuned} <= set(weights_around(tuned))


def test_cells_fill_in_with_the_mean_and_spread_of_the_seeds():
    runs = invent(MAP, lambda settings: 2.0 * settings.seed)
    whole, begun = MAP.cells(dict(list(runs.items())[:4]), "score")
    assert (whole.point, whole.mean, whole.spread) == ((0, 0), 8, 1)
    assert (begun.point, begun.by_seed) == ((0, 0.25), (7,))


def test_an_effect_is_told_from_a_parameter_that_does_nothing():
    runs = invent(MAP, lambda settings: 10 * settings.empty + settings.seed / 10)
    effect = MAP.effect(runs, "score", "empty")
    assert (effect.changed, effect.lowest[0], effect.highest[0], effect.gap) == (1, 0, 1, 5)
    assert verdict(MAP, runs, "empty") == "A real effect here"
    assert verdict(MAP, runs, "usage") == "Does nothing here"


@pytest.mark.parametrize(("values", "seeds"), [(3, 3), (5, 3), (11, 3), (11, 10)])
def test_pure_noise_is_seldom_taken_for_an_effect(values, seeds):
    sweep, luck = Sweep(Settings(), {"empty": chances(values)}, seeds), random.Random(0)
    runs = (invent(sweep, lambda _: luck.gauss()) for _ in range(200))
    assert sum(verdict(sweep, one, "empty") == "A real effect here" for one in runs) <= 16


def test_a_difference_that_rounds_to_nothing_keeps_its_sign():
    assert [number(value, "bleu", "+") for value in (-0.03, 0.0, 0.03)] == ["−0.0", "0.0", "+0.0"]


def test_one_seed_claims_no_effect():
    sweep = Sweep(Settings(), {"empty": chances(5)}, 1)
    assert verdict(sweep, invent(sweep, lambda s: s.empty), "empty") == "Needs more seeds"


def test_a_hairs_difference_does_not_fill_the_scale():
    low, high = plotting_range(MAP.cells(invent(MAP, lambda s: s.empty / 100), "score"))
    assert high - low == pytest.approx(1)


def test_distinct_outputs_come_commonest_first():
    sweep = Sweep(Settings(), {}, 5)
    groups = distinct_outputs(invent(sweep, lambda s: float(s.seed in (0, 3))), 0)
    assert [[settings.seed for settings in group] for group in groups] == [[1, 2, 4], [0, 3]]


@pytest.mark.parametrize("method", ["greedy", "additive", "words", "phrases"])
def test_an_outcome_has_the_numbers_of_the_trace(model, method):
    text = "The otter stole my sandwich. We laughed at it."
    trace = smt.translate(text, method)
    found = outcome(model, Settings(method), Sentence(text, trace.text))
    assert found.text == trace.text
    assert found.climb[0] == pytest.approx(sum(part.first.score for part in trace.sentences))
    assert found.score == pytest.approx(sum(part.final.score for part in trace.sentences))
    assert found.climb[found.passes] == pytest.approx(found.score)
    assert found.passes == 0 or found.climb[found.passes - 1] < found.score
    assert measure_run([found], "bleu") == pytest.approx(100)

import csv
import random
import re

import pytest

import smt
from smt.display.lab import describe, finding, number
from smt.evaluation.outcomes import Outcome, measure_run, outcome
from smt.evaluation.sentences import Sentence
from smt.evaluation.spreadsheet import sweep_csv
from smt.evaluation.sweep import (
    Effect,
    Sweep,
    distinct_outputs,
    parameters_for,
    plotting_range,
    shares,
    value_of,
    values_of,
    weights_around,
)
from smt.methods import checked
from smt.settings import Settings

MAP = Sweep(Settings(seed=7), dict.fromkeys(("empty", "usage"), shares(5)), seeds=3)


def invent(sweep, score):
    """Runs of two sentences, of which the first has this score and a text to match."""
    scores = {settings: score(settings) for settings in sweep.plan}
    return {
        settings: [Outcome(str(value), value, (), 0, None), Outcome("魚", 0.0, (), 0, None)]
        for settings, value in scores.items()
    }


def verdict(sweep, runs, parameter):
    effect = sweep.effect(runs, "score", parameter)
    return finding(effect, "score", 2).verdict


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
    sweep, luck = Sweep(Settings(), {"empty": shares(values)}, seeds), random.Random(0)
    runs = (invent(sweep, lambda _: luck.gauss()) for _ in range(200))
    assert sum(verdict(sweep, one, "empty") == "A real effect here" for one in runs) <= 16


def test_a_difference_that_rounds_to_nothing_keeps_its_sign():
    assert [number(value, "bleu", "+") for value in (-0.03, 0.0, 0.03)] == ["−0.0", "0.0", "+0.0"]


def test_one_seed_claims_no_effect():
    sweep = Sweep(Settings(), {"empty": shares(5)}, 1)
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


def test_only_parameters_that_apply_are_offered():
    assert parameters_for(Settings("greedy")) == []
    assert parameters_for(Settings("additive", without=("empty",))) == ["usage", "fluency"]
    assert parameters_for(Settings("beam"))[:3] == ["stack_size", "distortion_limit", "fluency"]
    assert {"empty", "empty_weight"} < set(parameters_for(Settings("words")))


@pytest.mark.parametrize("method", ["words", "phrases", "beam"])
@pytest.mark.parametrize("most", [3, 5, 11])
def test_every_value_of_every_parameter_is_a_setting(tiny_model, method, most):
    base = Settings(method, experiments="keep")
    for parameter in parameters_for(base):
        values = values_of(parameter, tiny_model, method, most)
        assert min(most, 9) <= len(set(values)) == len(values) <= most
        plan = Sweep(base, {parameter: values}, 1).plan
        assert tuple(value_of(parameter, tiny_model, one) for one in plan) == values
        assert all(checked(one) and one.experiments == "keep" for one in plan)


def test_a_search_with_no_chance_needs_no_more_seeds():
    sweep = Sweep(Settings("beam"), {"stack_size": (1, 10)}, 1)
    runs = invent(sweep, lambda settings: float(settings.stack_size))
    assert verdict(sweep, runs, "stack_size") == "A real effect here"


def test_a_row_of_the_csv_has_every_setting_that_applies():
    base = Settings(usage=0.1, experiments="keep", weights=(("length", 1.0), ("forward", 2.0)))
    sweep = Sweep(base, {"fluency": (0.25,), "length_weight": (3.0,)}, 1)
    written = sweep_csv(sweep, invent(sweep, lambda _: 1.0), ["score"], "Two")
    (row,) = csv.DictReader(written.decode("utf-8-sig").splitlines())
    expected = {"fluency": "0.25", "length_weight": "3.0", "experiments": "keep", "usage": "0.1"}
    assert expected.items() < row.items()
    assert row["weights"] == "forward:2.0" and "stack_size" not in row


def test_a_side_is_named_by_what_applies_and_is_not_the_default():
    changed = {"experiments": "keep", "fluency": 0.8, "stack_size": 3, "distortion_limit": 0}
    assert describe(Settings(**changed)) == "Phrases (fluency 0.8, experiments keep)"
    beam = Settings("beam", **changed)
    assert describe(beam) == "Beam search (fluency 0.8, stack size 3, distortion limit 0)"
    assert describe(Settings("beam"), Settings("beam", stack_size=3)).endswith("(stack size 20)")


@pytest.mark.parametrize(
    ("high", "low", "noise", "said", "figures"),
    [
        (30.54, 30.0, 0.51, "A real effect here", ["0.54", "0.51"]),
        (30.56, 30.04, 0.53, "Could be noise", ["0.52", "0.53"]),
        (30.02, 30.0, 0.004, "A real effect here", ["0.020", "0.004"]),
        (32.0, 30.0, 0.51, "A real effect here", ["2.0", "0.5"]),
    ],
)
def test_a_verdict_follows_from_the_figures_beside_it(high, low, noise, said, figures):
    found = finding(Effect(3, (0, low), (1, high), noise, True, ()), "bleu", 30)
    assert (found.verdict, re.findall(r"gap of (\d+\.\d+)", found.reason)) == (said, figures)


def test_a_verdict_says_what_it_averages_over():
    runs = invent(MAP, lambda settings: 8 * settings.empty * settings.usage)
    reason = finding(MAP.effect(runs, "score", "empty"), "score", 2).reason
    assert "Averaged over Usage probability, Model score is highest at 1 (2.00)" in reason
    assert "The seeds all agree" in reason
    curve = Sweep(Settings("beam"), {"stack_size": (1, 10)}, 1)
    runs = invent(curve, lambda settings: float(settings.stack_size))
    reason = finding(curve.effect(runs, "score", "stack_size"), "score", 2).reason
    assert "Averaged" not in reason and "Chance plays no part" in reason

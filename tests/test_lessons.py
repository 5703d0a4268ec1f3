"""The lesson plans are what `python -m benchmarks.lessons` writes, and their conclusions hold."""

import json
import re
from decimal import Decimal

import pytest

import smt
from benchmarks.lessons import examples
from benchmarks.lessons.evidence import Evidence
from benchmarks.lessons.plans import DOCS, PLANS, write_plan
from smt.evaluation.sentences import RESULTS

# An address is matched first, so that its numbers are not taken for figures.
FIGURE = re.compile(r"\(http[^)]*\)|([−+]?\d+(?:,\d{3})*(?:\.\d+)?)")


def with_noise_forgiven(fresh, saved):
    """Another machine may round a figure the other way, or break one tie the other way."""
    old_matches = FIGURE.finditer(saved)

    def forgiven(new):
        old = next(old_matches, None)
        if not (old and old[1] and new[1]):
            return new[0]
        a, b = (Decimal(one[1].replace("−", "-").replace(",", "")) for one in (old, new))
        return old[0] if abs(a - b) <= Decimal(10) ** a.as_tuple().exponent else new[0]

    return FIGURE.sub(forgiven, fresh)


@pytest.fixture(scope="module")
def evidence(model):
    return Evidence(model, RESULTS)


def results_with(tmp_path, change):
    results = json.loads(RESULTS.read_text(encoding="utf-8"))
    change(results["sets"]["tatoeba"]["systems"])
    (tmp_path / "results.json").write_text(json.dumps(results), encoding="utf-8")
    return tmp_path / "results.json"


@pytest.mark.parametrize("name", PLANS)
def test_a_plan_is_up_to_date_and_its_conclusions_hold(evidence, name):
    saved = (DOCS / name).read_text(encoding="utf-8")
    fresh = with_noise_forgiven(write_plan(name, evidence), saved)
    assert fresh == saved, "Run python -m benchmarks.lessons"


@pytest.mark.parametrize("name", PLANS)
def test_a_plan_fills_fifty_minutes_and_answers_each_exercise(name):
    plan = (DOCS / name).read_text(encoding="utf-8")
    assert sum(map(int, re.findall(r"^## .*\((\d+) min\)$", plan, re.MULTILINE))) == 50
    exercises = plan.split("*Exercise.*")[1:]
    assert exercises and all("*Answer.*" in exercise for exercise in exercises)
    assert "\n## Homework: " in plan


def test_a_false_conclusion_is_named(evidence, tmp_path):
    path = results_with(tmp_path, lambda systems: systems.update(beam={"bleu": [99, 98, 100]}))
    changed = Evidence(evidence.model, path)
    changed.outcome = evidence.outcome  # It has translated the 300 sentences already.
    with pytest.raises(smt.InputError, match="no longer hold: the better search gains little"):
        write_plan("lesson-3.md", changed)


def test_a_method_with_no_score_is_named(tiny_model, tmp_path):
    path = results_with(tmp_path, lambda systems: systems.pop("beam"))
    with pytest.raises(smt.InputError, match="no score for beam on tatoeba"):
        Evidence(tiny_model, path).bleu("beam")


def test_an_example_that_no_candidate_shows_is_named(tiny_model):
    with pytest.raises(smt.InputError, match="No candidate shows `climb`"):
        examples.first_example(Evidence(tiny_model, RESULTS), "climb")


@pytest.mark.parametrize(
    ("fresh", "is_forgiven"),
    [
        ("+0.1 (−1.25), 1,000 wins (http://x/?step=2)", True),
        ("−0.0 (−1.24), 998 wins (http://x/?step=2)", True),
        ("+0.2 (−1.24), 999 wins (http://x/?step=2)", False),
        ("+0.0 (1.24), 999 wins (http://x/?step=2)", False),
        ("+0.0 (−1.24), 999 ties (http://x/?step=2)", False),
        ("+0.0 (−1.24), 999 wins (http://x/?step=3)", False),
    ],
)
def test_only_a_figures_last_digit_is_forgiven(fresh, is_forgiven):
    saved = "+0.0 (−1.24), 999 wins (http://x/?step=2)"
    assert (with_noise_forgiven(fresh, saved) == saved) is is_forgiven

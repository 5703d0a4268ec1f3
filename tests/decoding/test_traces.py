"""What must hold of every trace, whatever the sentence and the settings."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smt.decoding.features import FEATURES
from smt.decoding.refine import MAX_PASSES
from smt.methods import DRAFT_METHODS, REFINEMENTS, SWITCHABLE_MOVES, request_for, run
from smt.result import Stop, text_of
from smt.settings import Settings

WORDS = (
    "I you she the a of to in at is was not will my old red cat teacher station eats bought "
    "gave quickly tomorrow and because who Zxqv 42 , ? !"
)
TEXTS = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=11).map(" ".join)
CHANCES = st.sampled_from([0.0, 0.3, 0.8, 1.0])
SEEDS = st.integers(0, 99)


def settings_of(*methods):
    return st.builds(Settings, st.sampled_from(methods), CHANCES, CHANCES, SEEDS)


@given(TEXTS, settings_of(*DRAFT_METHODS))
def test_each_score_is_the_sum_of_its_terms(model, text, settings):
    for sentence in run(model, text, settings).sentences:
        weighed = [candidate for step in sentence.steps for candidate in step.candidates]
        for candidate in (sentence.first, sentence.final, *weighed):
            assert sum(t.score for t in candidate.terms) == pytest.approx(candidate.score, abs=1e-9)
            assert set(candidate.names) <= set(FEATURES)


@given(TEXTS, settings_of("words", "phrases"))
def test_rescoring_only_the_edit_gives_the_whole_sentences_score(model, text, settings):
    for sentence in run(model, text, settings).sentences:
        fresh = request_for(model, settings).scorer(sentence.tokens)
        for offer in (offer for step in sentence.steps for offer in step.offers):
            assert fresh.scored(offer.draft).score == pytest.approx(offer.score, abs=1e-9)
            covered = sorted(word for p in offer.draft for word in range(p.start, p.end))
            assert covered == list(range(len(sentence.tokens)))


@given(TEXTS, settings_of(*REFINEMENTS))
def test_replaying_the_kept_steps_gives_the_output(model, text, settings):
    for sentence in run(model, text, settings).sentences:
        draft = sentence.first.draft
        for step in sentence.steps:
            assert step.current.draft == draft
            assert step.offers[0].score == max(offer.score for offer in step.offers)
            assert step.kept == (step.gain > 0) or step.move == "undo" or step.forced
            if step.kept:
                draft = step.offers[0].draft
        assert text_of(draft) == sentence.text


@given(TEXTS, settings_of("words", "phrases"))
def test_the_score_never_falls_if_experiments_are_rejected(model, text, settings):
    settings = replace(settings, experiments="reject")
    for sentence in run(model, text, settings).sentences:
        scores = [sentence.first.score, *(step.score for step in sentence.steps)]
        assert all(before <= after for before, after in pairwise(scores))
        assert scores[-1] == pytest.approx(sentence.final.score)


@given(TEXTS, settings_of(*DRAFT_METHODS))
def test_every_method_stops_by_itself_and_a_refinement_keeps_its_best(model, text, settings):
    for sentence in run(model, text, settings).sentences:
        assert sentence.stop is not Stop.PASS_LIMIT and len(sentence.passes) < MAX_PASSES
        if sentence.passes:
            best = max(sentence.first.score, *(one_pass.score for one_pass in sentence.passes))
            assert sentence.final.score == pytest.approx(best)


@given(TEXTS, settings_of(*DRAFT_METHODS))
def test_recording_changes_nothing_and_every_method_starts_from_greedy(model, text, settings):
    trace, quick = run(model, text, settings), run(model, text, settings, record=False)
    assert trace == run(model, text, settings)
    assert [s.final for s in trace.sentences] == [s.final for s in quick.sentences]
    greedy = run(model, text, Settings("greedy"))
    assert [s.first.text for s in trace.sentences] == [s.text for s in greedy.sentences]


@given(TEXTS, st.sampled_from(list(REFINEMENTS)), SEEDS)
def test_probability_zero_means_never(model, text, method, seed):
    trace = run(model, text, Settings(method, 0, 0, seed))
    steps = [step for sentence in trace.sentences for step in sentence.steps]
    assert not {step.move for step in steps} & {"empty", "usage"}
    assert all(piece.target for step in steps for piece in step.draft)
    assert trace.sentences == run(model, text, Settings(method, 0, 0, seed + 1)).sentences


@given(TEXTS, SEEDS)
def test_raising_a_slider_only_adds_offers(model, text, seed):
    def offered(empty, usage):
        first_pass = run(model, f"cat {text}", Settings("words", empty, usage, seed)).passes[0]
        return {step.word for step in first_pass.steps if step.move == "empty"}

    assert offered(0.3, 0) == offered(0.3, 1)
    assert offered(0.3, 0) <= offered(0.7, 0)


@given(TEXTS, st.sampled_from(SWITCHABLE_MOVES))
def test_a_move_that_is_switched_off_is_never_tried(model, text, move):
    trace = run(model, text, Settings("phrases", 1, 1, without=(move,)))
    assert all(step.move != move for one_pass in trace.passes for step in one_pass.steps)


@given(st.text(max_size=40), settings_of(*DRAFT_METHODS))
def test_any_text_gives_one_line_and_a_json_trace(model, text, settings):
    trace = run(model, text, settings)
    assert len(trace.text.splitlines()) <= 1
    assert json.loads(json.dumps(trace.as_dict(), allow_nan=False))["text"] == trace.text

"""The loop against its pseudocode, the fates of an experiment, beam search and n-best lists."""

import inspect
import pickle
import re
import sys
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import smt
from smt.decoding import beam
from smt.decoding.refine import refine
from smt.methods import METHODS, REFINEMENTS, request_for
from smt.settings import Settings

WORDS = "I you she the a of to in is not my old book teacher likes bought very and , ?"
TEXTS = st.lists(st.sampled_from(WORDS.split()), min_size=2, max_size=9).map(
    lambda words: " ".join(["cat", *words])
)
METHOD = st.sampled_from(REFINEMENTS)
SEEDS = st.integers(0, 99)
SENTENCE = "My teacher bought a very old book in the morning."


def test_the_loop_is_short_and_runs_as_its_pseudocode_says(small_model):
    """Each numbered comment stands over its code, so the lines that run name the steps taken."""
    source, first = inspect.getsourcelines(refine)
    assert sum(not line.strip().startswith("#") for line in source) <= 22
    under = {
        first + at + 1: found[1]
        for at, line in enumerate(source)
        if (found := re.match(r" *# (\d) ", line))
    }
    assert list(under.values()) == list("123456789")
    ran = []

    def watch(frame, event, _):
        if frame.f_code is refine.__code__:
            ran.extend(under.get(frame.f_lineno, "") if event == "line" else "")
            return watch
        return None

    earlier = sys.gettrace()
    sys.settrace(watch)
    try:
        (sentence,) = smt.translate(SENTENCE, usage=1, model=small_model).sentences
    finally:
        sys.settrace(earlier)
    assert re.fullmatch("1(2(34(56?)?)*378)+9", "".join(ran))
    assert ran.count("7") == len(sentence.passes)
    in_experiments = [step for one in sentence.experiments for step in one.steps]
    kept = sum(step.kept for step in sentence.steps) - sum(step.kept for step in in_experiments)
    assert ran.count("5") - ran.count("6") == kept > 0


@given(TEXTS, METHOD, SEEDS)
def test_following_outputs_the_best_draft_seen(small_model, text, method, seed):
    for sentence in smt.translate(text, method, 0.8, 0.7, seed, model=small_model).sentences:
        scores = [sentence.first.score, *(step.score for step in sentence.steps)]
        assert sentence.final.score == pytest.approx(max(scores))
        for one in sentence.experiments:
            assert sentence.steps[one.first - 1 : one.last] == one.steps
            assert one.steps[0].forced and not one.is_kept
            assert one.steps[-1].score == pytest.approx(max(one.before, one.after))
            assert (one.steps[-1].move == "undo") != one.won


@given(TEXTS, METHOD, SEEDS)
def test_what_is_kept_stays_to_the_end(small_model, text, method, seed):
    trace = smt.translate(text, method, 0.5, 0.5, seed, experiments="keep", model=small_model)
    for sentence in trace.sentences:
        for step in sentence.steps:
            if step.move in ("empty", "usage") and step.kept:
                assert step in sentence.passes[0].steps and step.added[0] in sentence.final.draft


@given(TEXTS, METHOD, SEEDS)
def test_rejecting_forces_nothing(small_model, text, method, seed):
    trace = smt.translate(text, method, 0.5, 1, seed, experiments="reject", model=small_model)
    assert not any(s.experiments or any(step.forced for step in s.steps) for s in trace.sentences)


def test_keeping_has_no_safety_net(small_model):
    (sentence,) = smt.translate(SENTENCE, usage=1, experiments="keep", model=small_model).sentences
    assert sentence.final.score < sentence.first.score


@given(TEXTS, METHOD, st.sampled_from(["reject", "follow", "keep"]))
def test_the_lineage_alone_leads_to_the_output(small_model, text, method, fate):
    for sentence in smt.translate(
        text, method, 0.8, 0.5, experiments=fate, model=small_model
    ).sentences:
        draft, steps = sentence.first.draft, sentence.steps
        for number in sentence.lineage:
            assert steps[number - 1].current.draft == draft
            draft = steps[number - 1].draft
        assert draft == sentence.final.draft


@pytest.mark.parametrize("method", ["words", "phrases"])
def test_usage_inserts_only_words_that_training_left_unaligned(small_model, method):
    trace = smt.translate(SENTENCE, method, usage=1, weights={"inserted": 50}, model=small_model)
    final = trace.sentences[0].final
    inserted = [option.inserted for option in final.draft if option.inserted]
    assert inserted and set(inserted) <= set(small_model.insertions)
    assert final.features["inserted"] == len(inserted)


@pytest.mark.parametrize("method", ["additive", "words", "phrases", "beam"])
def test_each_end_of_the_fluency_slider_silences_the_other_model(small_model, method):
    def weights(fluency):
        trace = smt.translate(SENTENCE, method, fluency=fluency, model=small_model)
        return {term.name: term.weight for term in trace.sentences[0].final.terms}

    meaning, level, sound = weights(0), weights(0.5), weights(1)
    translation = "translation_probability" if method == "additive" else "forward"
    (language,) = level.keys() & {"trigram_probability", "word_usage", "character_usage"}
    assert (meaning[translation], meaning[language]) == (level[translation], 0)
    assert (sound[translation], sound[language]) == (0, level[language])


def every_draft(table, size, start=0):
    if start == size:
        yield ()
    for end in table.ends(start) if start < size else ():
        nothing = table.empty(start) if end == start + 1 else None
        for option in filter(None, (*table.of(start, end), nothing)):
            yield from ((option, *rest) for rest in every_draft(table, size, end))


@pytest.mark.parametrize("text", ["my old book", "she likes the cat"])
def test_unpruned_beam_search_lists_what_brute_force_does(small_model, monkeypatch, text):
    monkeypatch.setattr(beam, "THRESHOLD", 1e9)
    trace = smt.translate(text, "beam", stack_size=200, nbest=8, model=small_model)
    scorer = request_for(small_model, trace.settings).scorer(trace.sentences[0].tokens)
    best = {}
    for in_order in every_draft(scorer.options, len(text.split())):
        for draft in permutations(in_order):
            chinese = "".join(option.target for option in draft)
            best[chinese] = max(best.get(chinese, -1e9), scorer.scored(draft).score)
    best.pop("", None)
    assert [one.score for one in trace.nbest] == pytest.approx(sorted(best.values())[:-9:-1])


@given(TEXTS, st.integers(1, 5), st.integers(0, 3))
def test_beam_search_keeps_to_its_limits(small_model, text, size, limit):
    settings = {"stack_size": size, "distortion_limit": limit}
    for sentence in smt.translate(text, "beam", **settings, model=small_model).sentences:
        assert all(len(stack.kept) <= size for stack in sentence.stacks[:-1])
        for hypothesis in (one for stack in sentence.stacks[1:] for one in stack.kept):
            gap = beam.first_gap(hypothesis.previous.coverage)
            assert hypothesis.option.start <= gap + limit


@given(TEXTS)
def test_a_lost_derivation_is_traced_to_a_stack_that_it_left(small_model, text):
    narrow = Settings("beam", stack_size=1, distortion_limit=1)
    sentence = smt.translate(
        text, "beam", stack_size=1, distortion_limit=1, model=small_model
    ).sentences[0]
    options = request_for(small_model, narrow).scorer(sentence.tokens).options
    assert beam.where_lost(sentence, sentence.final.draft, options, narrow) is None
    for rival in smt.translate(text, "beam", model=small_model).sentences[0].rivals:
        if loss := beam.where_lost(sentence, rival.draft, options, narrow):
            assert loss.stack == sum(option.end - option.start for option in loss.draft)
            kept = [[o[:3] for o in one.draft] for one in sentence.stacks[loss.stack].kept]
            assert ([o[:3] for o in loss.draft] in kept) == (loss.cause == "outscored")


@pytest.mark.parametrize("method", METHODS)
def test_an_nbest_list_begins_with_the_output_and_repeats_no_text(method):
    text = (
        "我有一隻貓。他很忙。"
        if METHODS[method].from_chinese
        else "I saw a small cat in the park. He is busy today."
    )
    trace = smt.translate(text, method, nbest=7, record=False)
    texts, scores = zip(*((one.text, one.score) for one in trace.nbest), strict=True)
    assert texts[0] == trace.text and len(set(texts)) == len(texts)
    assert list(scores) == sorted(scores, reverse=True)
    assert len(texts) == (1 if method in ("greedy", "rules", "word-for-word") else 7)
    for one in trace.nbest:
        assert sum(term.score for term in one.terms) == pytest.approx(one.score)
    assert trace.nbest == smt.translate(text, method, nbest=7).nbest


@pytest.mark.parametrize("method", METHODS)
def test_a_result_prints_as_one_line_and_survives_pickling(method):
    trace = smt.translate("我有一隻貓。" if METHODS[method].from_chinese else SENTENCE, method)
    sentence = trace.sentences[0]
    for part in (trace, sentence, sentence.final, *trace.passes[:1], *sentence.steps[:1]):
        assert len(repr(part)) < 200 and "\n" not in repr(part)
    assert trace.text in repr(trace)
    assert pickle.loads(pickle.dumps(trace)).as_dict() == trace.as_dict()
    assert "".join(target for _, target in trace.alignment) == trace.text

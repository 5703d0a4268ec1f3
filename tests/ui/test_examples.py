"""Each example shows what its lesson says."""

import pytest

import smt
from smt.display.outputs import marks_of
from smt.evaluation.metrics import score
from smt.ui.examples import EXAMPLES, OPENING

each_example = pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)


def traced(english, **settings):
    (sentence,) = smt.translate(english, **settings).sentences
    return sentence


def moves_behind(sentence):
    return {sentence.steps[number - 1].move for number in sentence.lineage}


@each_example
def test_an_example_shows_what_it_claims(example):
    sentence, claims = traced(example.english), dict(example.shows)
    assert claims
    assert set(claims.pop("kept", ())) <= moves_behind(sentence)
    for chinese in claims.pop("lost", ()):
        assert chinese in sentence.first.text and chinese not in sentence.text
    for chinese in claims.pop("gained", ()):
        assert chinese in sentence.text and chinese not in sentence.first.text
    assert list(sentence.unknown) == claims.pop("unknown", [])

    for method, chinese in claims.pop("by", {}).items():
        assert traced(example.english, method=method).text == chinese

    beam = traced(example.english, method="beam")
    is_search_error = beam.final.score > sentence.final.score + 1e-6
    assert (beam.text if is_search_error else None) == claims.pop("beam", None)
    if "reject" in claims:
        rejecting = traced(example.english, experiments="reject")
        assert rejecting.text == claims.pop("reject")
        assert rejecting.final.score < sentence.final.score
        assert any(experiment.won for experiment in sentence.experiments)

    drafts = (sentence.first.text, sentence.text)
    before, after = (score([text], [example.reference]).chrf for text in drafts)
    assert after < before if claims.pop("worse", False) else after > before
    assert not claims


def test_one_example_gets_worse():
    assert any(example.shows.get("worse") for example in EXAMPLES.values())


def test_the_opening_example_shows_a_changed_word_a_swap_and_an_empty():
    sentence = traced(OPENING.english)
    moves = {"retranslate", "swap", "empty"}
    assert moves <= moves_behind(sentence)
    assert moves <= {mark.move for marks in marks_of(sentence).values() for mark in marks}
    assert sentence.text == OPENING.reference


@pytest.mark.parametrize(
    ("slider", "value"),
    [("empty", 0), ("usage", 0.5), ("usage", 1), ("fluency", 0), ("fluency", 1)],
)
def test_each_slider_changes_the_opening_examples_output(slider, value):
    assert traced(OPENING.english, **{slider: value}).text != traced(OPENING.english).text


def test_usage_brings_back_the_opening_examples_preposition():
    assert ("on", "") in smt.translate(OPENING.english).alignment
    assert "在星期天" in traced(OPENING.english, usage=0.5).text


def test_the_empty_slider_changes_the_example_that_says_so():
    english = "My uncle is tired today."
    assert traced(english, empty=0).text != traced(english).text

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


@each_example
def test_an_example_shows_what_it_claims(example):
    sentence, claims = traced(example.english), dict(example.shows)
    assert claims
    assert set(claims.pop("kept", ())) <= {step.move for step in sentence.steps if step.kept}
    for chinese in claims.pop("lost", ()):
        assert chinese in sentence.first.text and chinese not in sentence.text
    for chinese in claims.pop("gained", ()):
        assert chinese in sentence.text and chinese not in sentence.first.text
    assert list(sentence.unknown) == claims.pop("unknown", [])

    beam = traced(example.english, method="beam")
    assert (beam.final.score > sentence.final.score + 1e-6) == claims.pop("search_error", False)
    drafts = (sentence.first.text, sentence.text)
    before, after = (score([text], [example.reference]).chrf for text in drafts)
    assert after < before if claims.pop("worse", False) else after > before
    assert not claims


def test_one_example_gets_worse():
    assert any(example.shows.get("worse") for example in EXAMPLES.values())


def test_the_opening_example_shows_a_changed_word_a_swap_and_an_empty():
    sentence = traced(OPENING.english)
    moves = {"retranslate", "swap", "empty"}
    assert moves <= {step.move for step in sentence.steps if step.kept}
    assert moves <= {mark.move for marks in marks_of(sentence).values() for mark in marks}
    assert sentence.text == OPENING.reference


@pytest.mark.parametrize("slider", ["empty", "usage"])
def test_each_slider_changes_the_opening_examples_trace(slider):
    def offers(**settings):
        return sum(step.move == slider for step in traced(OPENING.english, **settings).steps)

    assert offers(**{slider: 0}) == 0 < min(offers(), offers(**{slider: 1}))
    assert len({len(traced(OPENING.english, **{slider: p}).steps) for p in (0, 0.5, 1)}) == 3


@pytest.mark.parametrize("english", [OPENING.english, "My uncle is tired today."])
def test_the_empty_slider_changes_the_output(english):
    assert traced(english, empty=0).text != traced(english).text

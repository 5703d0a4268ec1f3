"""`neural` and `hybrid`, on a small frozen network."""

import math
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import smt
from smt.decoding.features import FEATURES, NETWORK_FLOOR
from smt.display import network
from smt.display.alignment import PHONE, SCREEN
from smt.display.timeline import moments_of
from smt.display.wording import Wording
from smt.errors import InputError
from smt.evaluation.sentences import everyday
from smt.neural.network import Reading
from smt.neural.vocabulary import with_placeholders
from smt.text.english import tokenize

SENTENCES = st.sampled_from([one.english for one in everyday()])


def test_a_placeholder_stands_for_a_whole_copy_once():
    assert with_placeholders("13個3，3", {0: ["3"], 1: ["Bo"]}) == ("13個□，3", {0})
    assert with_placeholders("5美元買5個", {0: ["5"], 1: ["5美元"]}) == ("□買□個", {0, 1})


@given(st.lists(st.lists(st.text("我的貓很。", max_size=5), max_size=12), max_size=3))
def test_a_draft_scores_the_same_whatever_was_asked_before(small_model, batches):
    tokens = tokenize("My cat is big.")
    shared = Reading(small_model.network, tokens)
    for batch in batches:
        wholes = list(map(shared.spelt, batch))
        for whole, found in zip(wholes, shared.log_probabilities(wholes), strict=True):
            (alone,) = Reading(small_model.network, tokens).log_probabilities([whole])
            assert found == pytest.approx(alone, abs=1e-4)


@given(SENTENCES)
def test_the_characters_shown_make_up_the_output_and_its_score(small_model, english):
    sentence = smt.translate(english, "neural", model=small_model).sentences[0]
    written = sentence.characters
    assert "".join(one.text for one in written) == sentence.text.replace(" ", "")
    assert [one.text for one in written].index("") == len(written) - 1
    logs = [max(math.log(one.probability), NETWORK_FLOOR) for one in written]
    assert sum(logs) == pytest.approx(sentence.final.features["network"], abs=1e-3)
    for one in written:
        assert sum(one.attention) == pytest.approx(1, abs=1e-4)
        assert one.probability + sum(chance for _, chance in one.rivals) <= 1 + 1e-4
    wording = Wording(small_model.glossary, sentence)
    assert "".join(word.text for word in wording.words(sentence.final.draft)[0]) == sentence.text
    for sheet in (SCREEN, PHONE):
        assert network.attention_html(wording, None, sheet).count("<title>") == len(written) - 1
        assert network.attention_html(wording, 1, sheet).count("<title>") == 1


@pytest.mark.parametrize("method", ["neural", "hybrid"])
def test_taught_words_names_and_numbers_are_kept(small_model, method):
    own = smt.train([("axolotl", "六角恐龍")], on_top=small_model)
    own = own.with_network(small_model.network_file)
    trace = smt.translate("Zorblat sold 4,096 axolotls to a@b.org.", method, model=own)
    assert [trace.text.count(one) for one in ("Zorblat", "4,096", "六角恐龍", "a@b.org")] == [1] * 4
    assert "Unknown, so left as typed: Zorblat" in trace.notes[0]


@pytest.mark.parametrize("method", ["neural", "hybrid"])
def test_another_model_says_that_it_uses_the_built_in_network(tiny_pairs, tiny_model, method):
    def says_so(model):
        return "built-in" in "".join(smt.translate("The otter eats.", method, model=model).notes)

    assert says_so(smt.train(tiny_pairs))
    assert not says_so(tiny_model)
    assert not says_so(None)


@settings(max_examples=8)
@given(SENTENCES)
def test_hybrid_is_phrases_plus_the_network(small_model, english):
    final = smt.translate(english, "hybrid", model=small_model).sentences[0].final
    assert smt.score(english, final.text, "hybrid", model=small_model).score >= final.score - 1e-3
    by_counts = smt.score(english, final.text, "phrases", model=small_model)
    assert set(final.features) - set(by_counts.features) == {"network", "allowance"}
    assert by_counts.score >= network.counts_score(final) - 1e-6


def test_a_vote_is_a_step_that_the_counts_would_have_ended_otherwise(small_model):
    def votes(english, **weights):
        trace = smt.translate(english, "hybrid", model=small_model, weights=weights)
        most = FEATURES["network"].batch
        assert all(len(s.offers) <= most for s in trace.sentences[0].steps if s.move == "merge")
        return network.votes(moments_of(trace.sentences[0]))

    sentences = [f"Yesterday {one.english}" for one in everyday()[:15]]
    found = [vote for english in sentences for vote in votes(english)]
    assert found
    for _, winner, by_counts in found:
        assert winner.score >= by_counts.score
        assert network.counts_score(by_counts) > network.counts_score(winner)
    assert not any(votes(english, network=0, allowance=0) for english in sentences)


def test_a_redraft_is_built_from_the_tables_and_covers_each_word_once(small_model):
    def redrafts(**settings):
        lines = [f"Yesterday {one.english}" for one in everyday()[:8]]
        traces = [smt.translate(line, "hybrid", model=small_model, **settings) for line in lines]
        sentences = [trace.sentences[0] for trace in traces]
        return [(one, step) for one in sentences for step in one.steps if step.move == "redraft"]

    assert not redrafts(without=["redraft"])
    assert any(step.kept for _, step in redrafts(without=["merge"]))
    for sentence, step in redrafts():
        for offer in step.offers:
            covered = sorted(at for option in offer.draft for at in range(*option[:2]))
            assert covered == list(range(len(sentence.tokens)))
            assert not {"network", "proposed"} & {option.origin for option in offer.draft}


def test_the_network_alone_scores_no_challenge(small_model):
    with pytest.raises(InputError, match="neural cannot score a translation"):
        smt.score("Hello.", "你好。", "neural", model=small_model)


def test_a_bad_network_is_named(small_model, tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*lost"):
        small_model.with_network(tmp_path / "lost")
    (tmp_path / "notes").write_text("no zip")
    with pytest.raises(InputError, match="notes is damaged"):
        small_model.with_network(tmp_path / "notes")


def test_it_is_loaded_on_first_use_with_no_pytorch_and_no_telemetry():
    script = """
import os, sys, smt
smt.translate("Hello.")
assert "onnxruntime" not in sys.modules
smt.translate("Hello.", "hybrid")
assert "onnxruntime" in sys.modules and "torch" not in sys.modules
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
"""
    subprocess.run([sys.executable, "-c", script], check=True)

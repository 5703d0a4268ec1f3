import math
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import smt
from smt.decoding.features import NOISY_CHANNEL
from smt.methods import DRAFT_METHODS, REFINEMENTS
from smt.model.ngrams import END, START

SENTENCE = "My cousin repairs old bicycles in the garden."


def test_greedy_takes_each_words_likeliest_translation_in_order(model):
    (sentence,) = smt.translate(SENTENCE, "greedy").sentences
    for token, piece in zip(sentence.tokens, sentence.final.draft, strict=True):
        entries = [entry for entry in model.words.lookup(token.lemma) if entry.chinese]
        assert piece.probability == math.exp(max(entry.forward for entry in entries))


def test_the_original_rule_adds_plain_probabilities(model):
    (sentence,) = smt.translate(SENTENCE, "additive", empty=0, usage=0).sentences
    chance = model.word_language_model.joint_probability
    for step in sentence.steps:
        for candidate in step.candidates:
            if step.move == "retranslate":
                words = [START, *(piece.target for piece in candidate.draft), END]
                at = candidate.draft.index(candidate.changed[0])
                expected = candidate.changed[0].probability + chance(words[at : at + 3])
                assert candidate.score == pytest.approx(expected)
            elif step.move == "swap":
                assert candidate.score == chance([piece.target for piece in candidate.changed])
    assert {"retranslate", "swap"} <= {step.move for step in sentence.steps}


def test_usage_offers_the_commonest_follower(model):
    (sentence,) = smt.translate("I tea", "words", empty=0, usage=1).sentences
    step = next(step for step in sentence.steps if step.move == "usage" and step.word == 1)
    assert step.offers[0].changed[0].target == model.word_language_model.followers(["我"], 1)[0][0]


def test_one_unlucky_pass_does_not_end_the_search():
    traces = (smt.translate(SENTENCE, "words", empty=0.2, seed=seed) for seed in range(20))
    assert any("01" in "".join(str(int(p.improved)) for p in trace.passes) for trace in traces)


def test_the_noisy_channel_is_back_translation_times_usage():
    final = smt.translate(SENTENCE, "words", empty=0, weights=NOISY_CHANNEL).sentences[0].final
    values = dict(zip(final.names, final.values, strict=True))
    assert final.score == pytest.approx(values["backward"] + values["word_usage"])


@pytest.mark.parametrize("method", DRAFT_METHODS)
def test_names_and_numbers_pass_through_as_typed(method):
    trace = smt.translate("McZyrk paid 1,250.75 at www.example.org 😀", method, empty=1, usage=1)
    assert all(kept in trace.text for kept in ("McZyrk", "1,250.75", "www.example.org", "😀"))
    assert "McZyrk" in trace.sentences[0].unknown and "McZyrk" in trace.notes[0]


@pytest.mark.parametrize("method", ["words", "phrases", "beam"])
def test_a_negation_is_neither_lost_nor_invented(method):
    for negation, expected in (("", False), ("not ", True)):
        text = smt.translate(f"My aunt will {negation}sell the piano.", method, 1, 1).text
        assert ("不" in text or "沒" in text) == expected


@pytest.mark.parametrize("method", DRAFT_METHODS)
def test_no_method_drops_every_word(method):
    assert smt.translate("to the.", method, empty=1).text.strip("。")


def test_sentences_are_translated_in_turn():
    parts = ["The otter sleeps.", "Is the kettle hot?"]
    assert smt.translate(" ".join(parts)).text == "".join(smt.translate(p).text for p in parts)


def test_typographic_quotes_change_nothing():
    assert smt.translate("She isn’t here").text == smt.translate("She isn't here").text


@pytest.mark.parametrize(
    ("text", "output", "note"),
    [("", "", "no text"), ("?", "？", "only punctuation"), ("水獺", "水獺", "left as typed")],
)
def test_input_that_is_not_english_gets_a_note(text, output, note):
    trace = smt.translate(text)
    assert trace.text == output and note in trace.notes[0]


def test_a_very_long_sentence_is_taken_in_parts_and_loses_nothing():
    trace = smt.translate(" ".join(map(str, range(250))), record=False)
    assert sorted(map(int, re.findall(r"\d+", trace.text))) == list(range(250))
    assert "in parts" in trace.notes[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": "a" * 2001}, "2,001 characters"),
        ({"text": None}, "must be a string"),
        ({"empty": 1.5}, "empty probability"),
        ({"usage": float("nan")}, "usage probability"),
        ({"seed": 0.5}, "seed"),
        ({"method": "magic"}, "no method 'magic'"),
        ({"weights": {"charm": 1}}, "no weight 'charm'"),
        ({"weights": {"length": float("inf")}}, "weight of 'length'"),
        ({"without": ["dance"]}, "no move 'dance'"),
        ({"model": "nowhere.smt"}, "nowhere.smt"),
        ({"start": "香蕉"}, "香蕉"),
        ({"start": "茶", "method": "beam"}, "cannot improve"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(smt.InputError, match=cause):
        smt.translate(**{"text": "tea"} | arguments)


def test_threads_share_a_model_without_disturbing_each_other():
    def run(seed):
        return smt.translate(SENTENCE, seed=seed)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, range(8))) == list(map(run, range(8)))


def test_translating_imports_nothing_slow():
    script = "import smt, sys; smt.translate('Tea?'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "smt.api" in loaded.split()
    assert not {"jieba", "nltk", "pandas", "pypinyin", "streamlit"} & set(loaded.split())


@pytest.mark.parametrize("method", REFINEMENTS)
def test_refinement_can_start_from_a_given_translation_in_either_script(method):
    (sentence,) = smt.translate("She likes cats.", method, start="猫喜欢她").sentences
    assert sentence.first.text == "貓喜歡她。"
    assert sentence.final.score >= sentence.first.score

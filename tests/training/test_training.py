import math
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.phrase_based import phrase_extraction

import smt
from smt.corpus.dictionary import Definition, read_definitions
from smt.corpus.files import File
from smt.corpus.pairs import Pair
from smt.evaluation.metrics import score
from smt.evaluation.sentences import everyday
from smt.methods import OPTION_METHODS, default_weights
from smt.model.table import Origin
from smt.resources import ROOT
from smt.text.english import tokenize
from smt.training.alignment import Alignment
from smt.training.bitext import PreparedPair
from smt.training.dictionary import translations
from smt.training.extraction import extract
from smt.training.sentences import Sentences
from smt.training.syntax import train as syntax
from smt.training.train import PairSource, UsageSource, train
from smt.training.tuning import tune


def trained(*rows, **options):
    return train([PairSource("test", [Pair(*row) for row in rows])], **options)


@pytest.mark.parametrize("method", ["words", "phrases", "beam"])
def test_six_pairs_translate_a_seventh(tiny_model, method):
    assert "熊貓吃魚" in smt.translate("The panda eats fish.", method, model=tiny_model).text


def test_the_same_input_gives_the_same_bytes_in_another_process(tiny_pairs, tmp_path):
    pairs, output = tmp_path / "test", tmp_path / "other.smt"
    pairs.write_text("".join(f"{en}\t{zh}\n" for en, zh in tiny_pairs), encoding="utf-8")
    command = [sys.executable, "-m", "smt", "train", pairs, "--dev", pairs, "--output", output]
    subprocess.run(command, check=True, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert output.read_bytes() == trained(*tiny_pairs, dev=tiny_pairs).to_bytes()


def test_a_words_translations_and_its_emptiness_sum_to_one(tiny_model):
    for lemma in ("otter", "eat", "like"):
        chances = [math.exp(entry.forward) for entry in tiny_model.words.lookup(lemma)]
        assert sum(chances) == pytest.approx(1)


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 5)), min_size=1, max_size=7))
def test_extraction_agrees_with_nltk_when_no_limit_applies(points):
    english, chinese = "a b c d e", "u v w x y z"
    alignment = Alignment(*np.array(sorted(points)).T)
    sides = (Sentences.of([text.split()]) for text in (english, chinese))
    ours = zip(*extract(*sides, alignment, 5, 6, 6), strict=True)
    theirs = {
        (*source, *target) for source, target, *_ in phrase_extraction(english, chinese, points)
    }
    assert sorted(ours) == sorted(theirs)


@pytest.mark.parametrize(("weights", "expected"), [((1, 0.01), "滑鼠"), ((0.01, 1), "老鼠")])
def test_the_heavier_source_decides(weights, expected):
    sources = [
        PairSource(word, [Pair("mouse", word), Pair("cheese", "乳酪")] * 3, weight)
        for word, weight in zip(("滑鼠", "老鼠"), weights, strict=True)
    ]
    assert smt.translate("mouse", model=train(sources)).text == expected


def test_a_word_backs_off_to_its_lemma_and_then_to_the_dictionary(tiny_pairs):
    model = trained(*tiny_pairs, definitions=[Definition("斑馬", "ban1 ma3", ("zebra",))])
    final = smt.translate("zebras ate otters", model=model).sentences[0].final
    assert {option.target: option.origin for option in final.draft} == {
        "斑馬": Origin.DICTIONARY,
        "吃": Origin.LEMMA,
        "水獺": Origin.LEMMA,
    }
    assert model.glossary.explain("斑馬") == [("斑馬", "bān mǎ", "zebra")]


def test_a_phrase_with_a_number_serves_every_number():
    model = trained(*[(f"room {n}", f"{n}號房") for n in (1, 2, 3)], ("room", "房"))
    assert smt.translate("room 407", model=model).text == "407號房"


def test_usage_text_counts_raw_or_segmented(tiny_pairs):
    raw, cut = (
        trained(*tiny_pairs, usage=[UsageSource("more", [line] * 5)]).word_language_model
        for line in ("水獺游泳。", "水獺　游泳 。")
    )
    assert raw.followers(["水獺"], 1) == cut.followers(["水獺"], 1) == [("游泳", 5.0)]


def test_long_pairs_are_counted_as_skipped(tiny_pairs):
    model = trained(*tiny_pairs, ("otter " * 70, "水獺"))
    assert (model.about["sources"][0]["pairs"], model.about["sources"][0]["skipped"]) == (6, 1)
    with pytest.raises(smt.InputError, match="at most 60 English words"):
        trained(("otter " * 70, "水獺"))


@pytest.mark.parametrize("row", [("x1", "貓1"), (".", "。"), ("a b", "x"), ("😀", "😀")])
def test_one_odd_pair_still_makes_a_working_model(row):
    model = trained(row, dev=[Pair(*row)])
    assert all("dog" in smt.translate("dog", method, model=model).text for method in OPTION_METHODS)


def test_tuning_repairs_a_bad_weight(small_model):
    pairs = [Pair(one.english, one.reference) for one in everyday()[::3]]
    bad = default_weights(small_model, "words") | {"length": -1.0}
    terse = small_model.with_weights({"words": bad})
    tuned = terse.with_weights({"words": tune(terse, "words", pairs, lambda share: None)})

    def chrf(candidate):
        output = [smt.translate(pair.english, "words", model=candidate).text for pair in pairs]
        return score(output, [pair.chinese for pair in pairs]).chrf

    assert default_weights(tuned, "words")["length"] > -1
    assert chrf(tuned) > chrf(terse)


def test_an_idiom_is_no_evidence_for_one_of_its_words():
    pairs = [Pair("frog in well", "井底之蛙"), Pair("frog", "青蛙")]
    points = [[(0, 0), (1, 0), (2, 0)], [(0, 0)]]
    model = train([PairSource("test", pairs, tokenized=True, alignments=points)])
    assert [entry.chinese for entry in model.words.lookup("frog")] == ["青蛙"]
    assert model.phrases.lookup("frog in well")[0].chinese == "井底之蛙"


def test_a_town_in_taiwan_is_found_by_its_name(tmp_path):
    path = tmp_path / "dictionary.txt"
    path.write_text("苗栗 苗栗 [Miao2 li4] /Miaoli county in northwest Taiwan/\n", encoding="utf-8")
    found = translations(read_definitions(File.at(path)).definitions)
    assert [entry[:2] for entry in found] == [("miaoli", "苗栗")]


@pytest.mark.parametrize(("enough", "parsed"), [(2, [0, 1]), (3, [0, 1, 2]), (9, [0, 1, 2])])
def test_a_lighter_source_is_parsed_only_while_pairs_are_few(monkeypatch, enough, parsed):
    monkeypatch.setattr(syntax, "ENOUGH_PAIRS", enough)
    pairs = [PreparedPair(tokenize("otters"), ["水獺"], weight) for weight in (1, 1, 0.3, 0.01)]
    assert list(syntax.worth_parsing(pairs)) == parsed

import runpy

import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from smt.errors import InputError
from smt.evaluation.bootstrap import difference, estimate
from smt.evaluation.metrics import count_all, fold, longest_matches, score, worked_bleu
from smt.evaluation.sentences import everyday

texts = st.text("水獺吃魚的了，。?a1 …", max_size=12)
REFERENCES = [sentence.reference for sentence in everyday()]


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=6))
def test_bleu_and_chrf_are_sacrebleus(pairs):
    translations, references = zip(*pairs, strict=True)
    output, truth = list(map(fold, translations)), [list(map(fold, references))]
    bleu = sacrebleu.corpus_bleu(output, truth, tokenize="zh", use_effective_order=True)
    ours = score(translations, references)
    assert ours.bleu == pytest.approx(bleu.score)
    assert ours.chrf == pytest.approx(sacrebleu.corpus_chrf(output, truth).score)


@pytest.mark.parametrize(
    ("pairs", "output"),
    [("tatoeba/test.tsv", "moses.tatoeba-test.txt"), ("news/ntrex.tsv", "moses.ntrex.txt")],
)
def test_scores_agree_with_the_corpus_scorer(shared, pairs, output):
    scorer = runpy.run_path(str(shared / "score.py"))
    references = [row.split("\t")[1] for row in scorer["lines"](shared / "corpus" / pairs)][:500]
    translations = scorer["lines"](shared / "baselines" / output)[:500]
    assert score(translations, references)[1:] == pytest.approx(
        scorer["score"](translations, references)
    )


@pytest.mark.parametrize(
    ("translation", "reference"),
    [
        ("謝謝", "謝謝"),
        ("謝謝", "谢谢"),
        ("水獺的頭髮乾了嗎？", "水獭的头发干了吗?"),
        ("水獺有３條魚，對吧！", "水獺 有 3 條魚, 對吧!"),
        ("水獺吃魚。", "水獺吃魚."),
    ],
)
def test_script_width_and_brevity_cost_nothing(translation, reference):
    assert score([translation], [reference]) == pytest.approx((100, 100, 100))
    assert all(longest_matches(translation, reference))


def test_accuracy_is_words_in_position_over_the_translations_length():
    assert score(["熊貓喜歡竹子"], ["熊貓討厭竹子和魚"]).accuracy == pytest.approx(200 / 3)
    assert score(["那熊貓喜歡竹子"], ["熊貓喜歡竹子"]).accuracy == 0


def test_an_empty_translation_scores_nothing():
    assert score([""], ["謝謝"]) == (0, 0, 0)


@pytest.mark.parametrize("translations", [[], ["魚", "魚"]])
def test_unequal_sets_are_refused(translations):
    with pytest.raises(InputError, match="against 1 references"):
        score(translations, ["魚"])


def test_the_interval_is_that_of_resampling_the_sentences_themselves():
    translations = [text[at % 5 :] for at, text in enumerate(REFERENCES)]
    counts = count_all(translations, REFERENCES)
    value, low, high = estimate(counts)["accuracy"]
    matched, words = counts[:, 0, 0], counts[:, 0, 1]
    draws = np.random.default_rng(1).integers(len(counts), size=(5000, len(counts)))
    plain = 100 * matched[draws].sum(1) / words[draws].sum(1)
    assert value == pytest.approx(score(translations, REFERENCES).accuracy)
    assert (low, high) == pytest.approx(np.percentile(plain, [2.5, 97.5]), abs=0.6)


def test_pairing_finds_a_small_steady_lead_that_overlapping_intervals_hide():
    cuts = [at % 8 for at in range(len(REFERENCES))]
    better = [text[cut:] for cut, text in zip(cuts, REFERENCES, strict=True)]
    worse = [text[at % 10 == 0 :] for at, text in enumerate(better)]
    a, b = count_all(worse, REFERENCES), count_all(better, REFERENCES)
    assert estimate(a)["bleu"].high > estimate(b)["bleu"].low
    assert difference(a, b)["bleu"].low > 0
    assert difference(b, a)["bleu"].high < 0
    assert difference(a, a)["bleu"] == (0, 0, 0)


@pytest.mark.parametrize(
    ("translation", "reference", "expected"),
    [
        ("水獺想吃大魚", "魚被水獺吃了", [2, 2, 0, 1, 0, 1]),
        ("魚魚魚", "魚", [1, 0, 0]),
        ("魚不吃魚", "吃魚", [0, 0, 2, 2]),
        ("Mia有12條魚", "mia 有 12 條魚", [4, 4, 4, 4, 4]),
        ("魚……好", "鱼……", [3, 3, 3, 0]),
        ("魚", "", [0]),
    ],
)
def test_matching_marks_each_character_with_its_longest_ngram(translation, reference, expected):
    assert longest_matches(translation, reference) == expected


def test_english_is_scored_as_lower_cased_sacrebleu_scores_it():
    references = [sentence.english for sentence in everyday()]
    spoilt = [
        " ".join(text.upper().split()[n % 3 :] + ["otter's"] * (n % 2))
        for n, text in enumerate(references)
    ]
    scores = score(spoilt, references, english=True)
    assert 0 < scores.bleu < 100
    for own, metric in ((scores.bleu, sacrebleu.BLEU), (scores.chrf, sacrebleu.CHRF)):
        true = metric(lowercase=True).corpus_score(spoilt, [references]).score
        assert own == pytest.approx(true)
    assert score(["The otter SLEEPS."], ["The otter swims."], english=True).accuracy == 75


@given(*[st.text("我妹彈琴猫貓。a1 …", min_size=1, max_size=12).filter(str.strip)] * 2)
def test_worked_bleu_is_sacrebleus_step_by_step(translation, reference):
    worked = worked_bleu(translation, reference)
    theirs = sacrebleu.sentence_bleu(fold(translation), [fold(reference)], tokenize="zh")
    orders = len(worked.matches)
    assert list(map(sum, worked.matches)) == theirs.counts[:orders]
    assert list(map(len, worked.matches)) == [total for total in theirs.totals if total]
    assert (len(worked.translation), len(worked.reference)) == (theirs.sys_len, theirs.ref_len)
    assert worked.brevity == pytest.approx(theirs.bp)
    assert worked.bleu == pytest.approx(theirs.score)
    assert 100 * worked.precision * worked.brevity == pytest.approx(theirs.score)
    if worked.bleu:
        shares = [100 * c / len(m) for c, m in zip(worked.credits, worked.matches, strict=True)]
        assert shares == pytest.approx(theirs.precisions[:orders])


def test_worked_bleu_shows_the_script_that_was_typed():
    worked = worked_bleu("貓，iPad", "猫, ipad")
    assert (worked.translation, worked.reference) == (["貓", "，", "iPad"], ["猫", ",", "ipad"])
    assert worked.bleu == pytest.approx(100)

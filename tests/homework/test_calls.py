"""The calls that score homework, each against an independent calculation."""

import numpy as np
import pytest
from nltk.translate import Alignment, alignment_error_rate

import smt
from smt import homework
from smt.evaluation.sentences import everyday

SENTENCE = "My friend likes the old cat."


def test_alignment_error_rate_is_nltks():
    labelled = homework.labelled_alignments()
    found = homework.baseline("align")([pair[:2] for pair in labelled])

    def pooled(alignments):
        return Alignment((100 * n + i, j) for n, points in enumerate(alignments) for i, j in points)

    sure, possible = pooled(p.sure for p in labelled), pooled(p.sure | p.possible for p in labelled)
    wanted = 100 * alignment_error_rate(sure, pooled(found), possible)
    assert smt.alignment_error_rate(found, labelled).aer == pytest.approx(wanted)


def test_the_labels_fit_their_tokens_and_score_perfectly():
    labelled = homework.labelled_alignments()
    assert len(labelled) == 150
    for points in ([p.sure for p in labelled], [p.sure | p.possible for p in labelled]):
        assert smt.alignment_error_rate(points, labelled) == (0, 100, 100)
    assert smt.alignment_error_rate([""] * 150, labelled) == (100, 0, 0)


@pytest.mark.parametrize(
    ("returned", "message"),
    [
        (None, "returned None. It should return 2 lists"),
        ([[(0, 0)]], "a list of 1. .* in the right loops"),
        ([(0, 0), (0, 1)], r"“cats” is \(0, 0\). It should be a list of points"),
        ([[("cats", "貓")], []], "'cats', '貓'.* positions, not words"),
        ([[], [(1, 0)]], r"“hello” has the point \(1, 0\)"),
    ],
)
def test_a_mistake_in_an_aligner_is_named(returned, message):
    corpus = [(["cats"], ["貓"]), (["hello"], ["你", "好"])]
    assert homework.checked_alignments(iter([{(0, 0)}, "0-1"]), corpus) == [[(0, 0)], [(0, 1)]]
    with pytest.raises(smt.InputError, match=message):
        homework.checked_alignments(returned, corpus)


def test_model_1_finds_words_out_of_order():
    corpus = [("ab", "BA"), ("ac", "AC"), ("bc", "CB"), ("cda", "DAC")]
    found = homework.model1_alignments([tuple(map(list, pair)) for pair in corpus])
    for (english, chinese), points in zip(corpus, found, strict=True):
        assert sorted(points) == [(i, chinese.index(e.upper())) for i, e in enumerate(english)]


def test_agreement_counts_a_tie_as_half():
    rows = [("", "", "aa", "a"), ("", "", "aaa", "a"), ("", "", "a", "b"), ("", "", "a", "bb")]
    found = smt.agreement(lambda translation, reference: len(translation), rows)
    assert repr(found) == "agreement = 62.5% (2 right, 1 tied, 1 wrong)"
    assert found.wrong[0].worse == "bb"


def test_each_preference_is_between_two_different_outputs():
    preferences = homework.labelled_preferences()
    assert len(preferences) == 224
    assert all(all(one) and one.better != one.worse for one in preferences)


@pytest.fixture(scope="module")
def lists(small_model):
    english, references = zip(*homework.load().training[::200], strict=True)
    return smt.translate_all(english, method="beam", nbest=12, model=small_model), references


@pytest.mark.parametrize(
    "feature",
    [len, lambda draft: -len(draft.text) / 100, lambda draft: sum(map(ord, draft.text)) % 97],
)
def test_no_weight_beats_the_tuned_one(lists, feature):
    nbests, references = lists

    def bleu(weight):
        return smt.evaluate(smt.rerank(nbests, feature, weight), references).bleu

    tuning = smt.tune_weight(nbests, references, feature)
    assert tuning.before == pytest.approx(smt.evaluate(nbests, references).bleu)
    assert tuning.bleu == pytest.approx(bleu(tuning.weight))
    assert len(tuning.steps) > 5
    for low, high, height in tuning.steps[::4]:
        assert bleu((low + high) / 2) == pytest.approx(height)
    for weight in np.geomspace(0.01, 900, 9):
        assert max(bleu(weight), bleu(-weight)) <= tuning.bleu + 1e-9


def test_a_constant_feature_gets_no_weight(lists):
    tuning = smt.tune_weight(*lists, lambda draft: 7)
    assert (tuning.weight, tuning.bleu) == (0, tuning.before)
    assert "weight 0" in tuning._repr_html_()


def test_the_oracle_finds_a_reference_that_is_in_the_list(lists):
    lasts = [trace.nbest[-1].text for trace in lists[0]]
    assert smt.evaluate(homework.oracle(lists[0], lasts), lasts).bleu == pytest.approx(100)


def test_a_search_is_scored_as_the_built_in_ones_are(small_model):
    beam = smt.translate(SENTENCE, "beam", model=small_model)
    winner = beam.sentences[0].stacks[-1].kept[0]

    def retrace(draft, options, score):
        own = [options.make(*option[:3]) for option in winner.draft]
        for size, hypothesis in enumerate(winner.path[:-1]):
            assert score(own[:size], finished=False) == pytest.approx(hypothesis.score)
        assert score(own) == pytest.approx(beam.score)
        return own

    trace = smt.search(SENTENCE, retrace, model=small_model)
    assert (trace.text, trace.score) == (beam.text, pytest.approx(beam.score))
    assert "your own search" in trace._repr_html_()


@pytest.mark.parametrize(
    ("search", "message"),
    [
        (lambda draft, options, score: None, "returned None, which is not a draft"),
        (lambda draft, options, score: draft[1:], "returned .* loses the word “My”"),
        (lambda draft, options, score: score(draft * 2, False), "scored .* translates twice"),
        (lambda draft, options, score: [o._replace(score=9) for o in draft], "changed itself"),
        (lambda draft, options, score: [options.make(*o[:2], "") for o in draft], "no words"),
        (lambda draft, options, score: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_mistake_in_a_search_is_named(small_model, search, message):
    with pytest.raises(smt.InputError, match=message):
        smt.search(SENTENCE, search, model=small_model)


def test_other_mistakes_are_named(lists, tmp_path):
    labelled, few = homework.labelled_alignments()[:1], tmp_path / "few.tsv"
    few.write_text("The cat sleeps.\t貓在睡覺。\n" * 30, encoding="utf-8")
    for call, message in [
        (lambda: smt.alignment_error_rate([[(9, 0)]], labelled), r"\(9, 0\).*7 English"),
        (lambda: smt.alignment_error_rate([], labelled), "0 alignments for 1"),
        (lambda: smt.agreement(lambda t, r: None, [("e", "r", "a", "b")]), "returned None"),
        (lambda: smt.agreement(len, [("a", "b")]), "Preference 1 is not"),
        (lambda: smt.tune_weight(*lists, lambda draft: -np.inf), "not a finite number"),
        (lambda: smt.tune_weight(lists[0], ["貓"], len), "lists for 1 references"),
        (lambda: smt.rerank(["貓"], len, 1), "not an n-best list"),
        (lambda: smt.rerank(lists[0], len, "1"), "must be a number"),
        (lambda: homework.load(few), "few.tsv has 1"),
        (lambda: homework.load(tmp_path / "none.tsv"), "Cannot read"),
    ]:
        with pytest.raises(smt.InputError, match=message):
            call()


def test_unseen_pairs_share_no_sentence_with_the_training_pairs(tmp_path):
    path = tmp_path / "twice.tsv"  # Each sentence has two translations.
    rows = (f"{s.english}\t{start}{s.reference}\n" for s in everyday() for start in ("", "啊，"))
    path.write_text("".join(rows), encoding="utf-8")
    for training, unseen, _ in (homework.load(), homework.load(path, unseen=50)):
        assert len(training) > len(unseen) >= 50
        assert not {side for pair in training for side in pair} & {s for p in unseen for s in p}


def test_marks_are_compared_as_shown_and_text_stays_text():
    picture = homework.marks("AER", 20.04, {"<a>": 30, "b": 20.01, "c": 10}, lower_is_better=True)
    states = [line.split("  ")[-1] for line in repr(picture).splitlines()[1:]]
    assert states == ["<a>: beaten", "Yours", "b: tied", "c: not yet"]
    assert "<a>" not in picture._repr_html_()
    assert "&amp;" not in picture._repr_html_()  # An escaped style sheet has no colours.
    assert "<a>" not in homework.show("<a>", {"<a>": "<a>貓"})._repr_html_()

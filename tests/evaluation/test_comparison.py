import csv
import io
from collections import Counter

import pytest

from smt.display.lab import Sides, settings_columns
from smt.evaluation.comparison import Comparison
from smt.evaluation.metrics import count, english_matches, fold, score
from smt.evaluation.outcomes import Outcome
from smt.evaluation.sentences import Sentence, evenly, everyday, published
from smt.evaluation.spreadsheet import comparison_csv, to_csv
from smt.methods import DRAFT_METHODS, FROM_CHINESE, TREE_METHODS
from smt.settings import Settings

SENTENCES = [
    Sentence("The otter eats fish.", "水獺吃魚。", "Animals"),
    Sentence("The big old panda likes bamboo very much.", "大熊貓很喜歡竹子。", "Plants"),
    Sentence("The panda sees fish.", "熊貓看見魚。", "Animals"),
    Sentence("The otter naps."),
]
A = ["水獺吃魚。", "竹子", "熊貓。", "水獺"]
B = ["水獺。", "大熊貓很喜歡竹子。", "熊貓。", "水獺午睡"]


@pytest.fixture
def comparison():
    def run(texts):
        return [
            Outcome(text, -len(text), (), 0, count(text, s.reference) if s.reference else None)
            for text, s in zip(texts, SENTENCES, strict=True)
        ]

    return Comparison.of(SENTENCES, run(A), run(B))


def read(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_only_sentences_with_a_reference_are_scored(comparison):
    a, b = (score(texts[:3], [s.reference for s in SENTENCES[:3]]).bleu for texts in (A, B))
    assert [part.value for part in comparison.results["bleu"]] == pytest.approx([a, b, b - a])
    assert not comparison.has_intervals
    assert comparison.spread("accuracy", 1) == [0, 0, 0, 0, 0, 2, 0, 0, 0, 1]


def test_each_side_has_its_wins(comparison):
    def numbers(measure):
        return [[SENTENCES.index(r.sentence) for r in rows] for rows in comparison.wins(measure)]

    assert numbers("bleu") == [[0], [1], [2]]
    assert numbers("score") == [[1, 3], [0], [2]]


def test_groups_by_length_and_phenomenon(comparison):
    sizes = {band: len(group.rows) for band, group in comparison.by_length.items()}
    assert sizes == {"1–5 words": 2, "8–9 words": 1}
    assert comparison.by_phenomenon["Plants"].results["chrf"].b.value == pytest.approx(100)


def test_the_csv_has_a_row_for_each_sentence(comparison):
    header, *rows = read(comparison_csv(comparison, ["Greedy", "Words"], "A model-written set"))
    first, last = (dict(zip(header, row, strict=True)) for row in (rows[0], rows[-1]))
    assert (first["A: Greedy"], first["B: Words"], first["BLEU A"]) == (A[0], B[0], "100.0")
    assert (first["Model score A"], first["Sentences"]) == ("-5", "A model-written set")
    assert (last["English"], last["BLEU A"]) == ("The otter naps.", "")


def test_the_csv_has_the_whole_sets_scores_and_every_setting(comparison):
    sides = Sides(Settings("beam", stack_size=3), Settings("words", seed=7), False)
    header, *rows = read(comparison_csv(comparison, "AB", "Mine", False, settings_columns(sides)))
    last = dict(zip(header, rows[-1], strict=True))
    bleu = score(B[:3], [s.reference for s in SENTENCES[:3]]).bleu
    assert float(last["Whole set BLEU B"]) == round(bleu, 4)
    expected = {"method A": "beam", "stack_size A": "3", "seed B": "7", "fluency B": "0.5"}
    assert expected.items() < last.items() and "seed A" not in last


def test_the_same_translation_is_a_tie_whatever_its_model_scores():
    runs = ([Outcome("水獺", value, (), 0, None)] for value in (1.0, 2.0))
    same = Comparison.of(SENTENCES[3:], *runs)
    assert same.wins("score") == ([], [], same.rows)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+A1", "@SUM(A1)", "\t=1", " =1", "＝1", "\r-1"])
def test_no_text_runs_as_a_formula(text):
    assert read(to_csv([[text, -1.5, 'a,"b"\n;=c']])) == [[f"'{text}", "-1.5", 'a,"b"\n;=c']]


def test_the_built_in_set_is_balanced_and_in_taiwans_script():
    assert set(Counter(sentence.phenomenon for sentence in everyday()).values()) == {20}
    assert set(Counter(sentence.phenomenon for sentence in evenly(everyday(), 30)).values()) == {2}
    assert len({sentence.english for sentence in everyday()}) == 300
    assert all(sentence.reference.encode("big5") for sentence in everyday())


def test_the_built_in_set_shares_no_sentence_with_tatoeba(shared):
    def bare(text):
        return "".join(filter(str.isalnum, text.lower()))

    files = (shared / "corpus" / "tatoeba").glob("*.tsv")
    cells = {
        bare(cell) for f in files for cell in f.read_text("utf-8").replace("\n", "\t").split("\t")
    }
    ours = {bare(t) for s in everyday() for t in (s.english, s.reference, fold(s.reference))}
    assert not ours & cells


def test_the_published_figures_cover_every_method():
    assert set(published()["from_chinese"]) == set(FROM_CHINESE)
    for one in published()["sets"].values():
        assert set(one["systems"]) == {*DRAFT_METHODS, *TREE_METHODS, "Moses"}
        for scores in one["systems"].values():
            assert all(0 < low < value < high < 100 for value, low, high in scores.values())


def test_from_chinese_the_english_is_the_reference(comparison):
    header, first, *_ = read(comparison_csv(comparison, "AB", "Mine", into_english=True))
    assert dict(zip(header, first, strict=True))["Reference"] == SENTENCES[0].english
    marked = english_matches("The Otter eats, fish", "The otter naps on fish.")
    assert marked == [("The", 2), ("Otter", 2), ("eats", 0), (",", 0), ("fish", 1)]

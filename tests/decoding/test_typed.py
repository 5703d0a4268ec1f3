"""English as people type it keeps its numbers, names and negations.

`typed.tsv` is model-written. `keeps` and `avoids` hold patterns, with NOT for any negative word,
and `wrong` names the methods that are known to fail the row.
"""

import re

import pytest

import smt
from benchmarks.guards import ROWS, is_right
from smt.decoding.faithful import is_faithful
from smt.methods import METHODS, default_weights
from smt.model.table import Entry, Origin
from smt.text.english import tokenize
from smt.training.tuning import tune


@pytest.mark.parametrize("method", ["greedy", "words", "phrases", "beam"])
def test_typed_sentences(method):
    rows = [row for row in ROWS if method not in row["wrong"].split()]
    assert len(rows) > 0.9 * len(ROWS)
    outputs = [(row, smt.translate(row["english"], method, record=False).text) for row in rows]
    assert {row["english"]: text for row, text in outputs if not is_right(row, text)} == {}


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("I have 3 cats.", "3隻貓"),
        ("Dr. Chen is my dentist.", "陳醫生"),
        ("Prof. Ada Okonjo teaches history.", "Okonjo教授"),
        ("can you open the small window", "嗎？"),
    ],
)
def test_the_default_method_writes(english, chinese):
    assert chinese in smt.translate(english).text


@pytest.mark.parametrize(
    ("english", "faithful", "unfaithful"),
    [
        ("5 people", "5個人", "5萬人"),
        ("on May 3", "在5月3日", "在五月"),
        ("Dr. Wu", "吳醫生", "吳"),
    ],
)
def test_a_phrase_must_keep_its_protected_span(tiny_model, english, faithful, unfaithful):
    assert is_faithful(tiny_model, tokenize(english), Entry(faithful))
    assert not is_faithful(tiny_model, tokenize(english), Entry(unfaithful))


def test_an_amount_is_written_by_rule_and_is_not_called_unknown():
    trace = smt.translate("The boat costs $1.5 million.")
    assert ("150萬美元", Origin.RULE) in [p[2:4] for p in trace.sentences[0].final.draft]
    assert trace.notes == ()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", ["Otters\nswim", "An \ud800 otter", "水獺\ud800", "<s> [0] (NP"])
def test_odd_text_gives_one_line(method, text):
    assert len(smt.translate(text, method).text.encode().splitlines()) == 1


@pytest.mark.parametrize("method", ["phrases", "beam", "tree"])
@pytest.mark.parametrize("english", ["Tom isn't a pilot.", "There are no otters."])
def test_a_denial_does_not_become_a_question(method, english):
    chinese = smt.translate(english, method).text
    assert re.search("[不沒]", chinese) and not re.search("是不是|有沒有", chinese)


def test_the_denial_term_counts_the_questions():
    final = smt.translate("There are no otters.", weights={"doubted": 50}).sentences[0].final
    assert final.text.count("有沒有") == 1 and ("doubted", 50, 1) in final.terms


def test_tuning_leaves_the_guards_alone(tiny_model, tiny_pairs):
    tuned = tune(tiny_model, "phrases", tiny_pairs, lambda share: None)
    assert set(default_weights(tiny_model, "phrases")) - set(tuned) == {"doubted", "displaced"}


@pytest.mark.parametrize("method", ["words", "phrases", "beam"])
@pytest.mark.parametrize(("marks", "written"), [("()", "（）"), ('""', "「」")])
def test_words_stay_within_their_marks_however_much_jumping_pays(
    tiny_model, method, marks, written
):
    english = f"The otter eats {marks[0]}fish{marks[1]}."
    weights = {"distance": 5} if method == "words" else {"joins": -3}
    for guard, is_kept in ((0, False), (-1000, True)):
        trace = smt.translate(
            english, method, model=tiny_model, weights=weights | {"displaced": guard}
        )
        assert (f"{written[0]}魚{written[1]}" in trace.text) == is_kept


def test_a_brand_with_a_capital_inside_stays_as_typed():
    assert [token.translations for token in tokenize("iPhone phone")] == [("iPhone",), ()]

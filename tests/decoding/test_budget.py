"""Work is bounded by a text's length, and a search that is cut short says so."""

from collections import Counter

import pytest

import smt
from smt.decoding import beam, neural, refine
from smt.decoding.budget import HEAD_START, Budget
from smt.evaluation.sentences import everyday
from smt.methods import REFINEMENTS
from smt.result import Stop
from smt.syntax import decode, to_chinese, to_english

SENTENCE = "She likes cats and dogs, and he is a very good student."


def covered(sentence):
    return sorted(word for o in sentence.final.draft for word in range(o.start, o.end))


@pytest.fixture
def work(monkeypatch):
    """How much has been spent."""
    counts, spend = Counter(), Budget.spend

    def counted(budget, work):
        counts.update(spent=work)
        spend(budget, work)

    monkeypatch.setattr(Budget, "spend", counted)
    return counts


def test_a_sentence_inherits_what_is_left_but_not_the_mark():
    budget = Budget(1000).open(["four"], rate=10)
    assert budget.left == 10 * (HEAD_START + 4)
    budget.spend(budget.left - 5)
    assert budget.allows(5) and not budget.ran_out
    assert not budget.allows(6) and budget.ran_out
    assert budget.open(["to", "be"], rate=10).left == 45 and not budget.ran_out


def test_a_whole_text_gets_no_more_than_the_most():
    budget = Budget(400)
    for _ in range(100):
        budget.open(["four"], rate=1e9, most=5000)
    assert budget.left == pytest.approx(5000)


@pytest.mark.parametrize("method", [*REFINEMENTS, "beam", "neural"])
def test_everyday_sentences_are_searched_in_full(small_model, method):
    for one in everyday()[::25]:
        trace = smt.translate(one.english, method, model=small_model, record=False)
        assert not any("best effort" in note for note in trace.notes)


@pytest.mark.parametrize("method", [*REFINEMENTS, "beam"])
def test_a_search_cut_short_is_whole_marked_and_the_same_unrecorded(
    small_model, monkeypatch, work, method
):
    def translate(record):
        work.clear()
        return smt.translate(SENTENCE, method, model=small_model, record=record), work["spent"]

    _, in_full = translate(True)
    monkeypatch.setattr(refine, "WORK_A_CHARACTER", 0.2)
    monkeypatch.setattr(beam, "EXTENSIONS_A_CHARACTER", 0.01)
    (trace, spent), (unrecorded, spent_unrecorded) = translate(True), translate(False)
    (sentence,) = trace.sentences
    assert sentence.stop is Stop.BUDGET and Stop.BUDGET in trace.notes
    assert covered(sentence) == list(range(len(sentence.tokens)))
    assert 0 < spent == spent_unrecorded < in_full and trace.text == unrecorded.text
    if method == "beam":  # The record keeps just those that were extended.
        kept = {id(one) for stack in sentence.stacks for one in stack.kept}
        assert {id(one.previous) for stack in sentence.stacks[1:] for one in stack.kept} <= kept
        assert max(len(stack.kept) for stack in sentence.stacks[:-1]) < 20
    else:
        assert sentence.final.score >= sentence.first.score


def test_forgetting_what_the_network_read_changes_nothing(small_model, monkeypatch):
    usual = smt.translate(SENTENCE, "hybrid", model=small_model)
    monkeypatch.setattr("smt.neural.network.MOST_PREFIXES", 100)
    forgetful = smt.translate(SENTENCE, "hybrid", model=small_model)
    assert forgetful.text == usual.text and forgetful.score == pytest.approx(usual.score, abs=1e-3)


def test_the_network_gives_way_to_the_greedy_draft(small_model, work):
    text = "1, " * 30 + "go"
    trace = smt.translate(text, "neural", model=small_model)
    assert Stop.UNWRITTEN in trace.notes and trace.text.count("1") == 30
    assert work["spent"] <= neural.STEPS_A_CHARACTER * (len(text) + HEAD_START)


@pytest.mark.parametrize(
    ("method", "rate"),
    [("tree", to_chinese.WORK_A_CHARACTER), ("rules", decode.RULES_WORK_A_CHARACTER)],
)
def test_parsing_is_bounded_and_costs_the_same_when_remembered(model, work, method, rate):
    text = "a," * 150
    trace, spent = smt.translate(text, method, model=model), work.pop("spent")
    assert Stop.BUDGET in trace.notes and covered(trace.sentences[0]) == list(range(100))
    assert spent < 1.25 * rate * (len(text) + HEAD_START)  # The cheapest way is not free.
    assert smt.translate(text, method, model=model).text == trace.text and work["spent"] == spent


@pytest.mark.parametrize("character", "一的")
def test_a_forest_of_ties_is_bounded(model, monkeypatch, work, character):
    monkeypatch.setattr(to_english, "WORK_A_CHARACTER", 60_000)
    trace = smt.translate(character * 30, "charniak", model=model)
    assert trace.text and Stop.BUDGET in trace.notes
    assert work["spent"] < 2 * 60_000 * (30 + to_english.HEAD_START)

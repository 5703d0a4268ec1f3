"""Many lines at once."""

import os

import pytest

import smt
from smt import batch
from smt.evaluation.sentences import everyday

LINES = [one.english for one in everyday()[:40]] + ["", "word " * 5000]


@pytest.fixture
def eager(monkeypatch):
    """Even a short job is shared out."""
    monkeypatch.setattr(batch, "WORK_A_PROCESS", 100)
    monkeypatch.setattr(batch, "WORK_A_CHUNK", 100)


def test_other_processes_give_the_same_traces_in_order(small_model, eager):
    def by_process(draft):
        return os.getpid()

    settings = {"model": small_model, "features": [by_process], "weights": {"by_process": 0}}
    traces = smt.translate_all(LINES, "words", seed=3, cores=2, **settings)
    alone = [smt.translate(line, "words", seed=3, record=False, **settings) for line in LINES[:-1]]
    assert [(t.text, t.score) for t in traces[:-1]] == [(t.text, t.score) for t in alone]
    assert "over the limit" in traces[-1].notes[0]
    assert len({t.sentences[0].final.features["by_process"] for t in traces[:-2]}) == 2
    assert traces[0].text[0] in traces[0]._repr_html_()


def test_a_mistake_in_another_process_is_named(small_model, eager):
    parent = os.getpid()

    def homesick(draft):
        return 1 / (os.getpid() == parent)

    with pytest.raises(smt.InputError, match="'homesick' raised ZeroDivisionError"):
        smt.translate_all(LINES, "words", model=small_model, features=[homesick], cores=2)


@pytest.mark.parametrize(
    ("lines", "keywords", "cause"),
    [
        ("tea", {}, "list of lines"),
        (["tea", 3], {}, "Line 2"),
        (["tea"], {"cores": 0}, "cores"),
        ([], {"method": "magic"}, "no method"),
        (["tea"], {"nbest": 0}, "nbest"),
    ],
)
def test_bad_input_names_its_cause(lines, keywords, cause):
    with pytest.raises(smt.InputError, match=cause):
        smt.translate_all(lines, **keywords)

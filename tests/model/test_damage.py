"""A model whose zip is sound but whose arrays are not."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import smt
from smt.model import file
from smt.model.terms import Term, term_arrays
from smt.syntax.grammar import Grammar


def translate(about, sections):
    model = smt.Model.from_bytes(file.to_bytes(about, sections), "own.smt")
    methods = ("additive", "words", "phrases")
    return [smt.translate("The panda sees fish.", m, 1, 1, model=model) for m in methods]


def changed(model, section, name, change):
    arrays = model.sections[section]
    return {**model.sections, section: {**arrays, name: change(arrays[name])}}


@pytest.mark.parametrize(
    ("section", "name", "change"),
    [
        ("words", "chinese", lambda array: array.astype(np.int64)),
        ("words", "columns", lambda array: array + np.nan),
        ("words", "counts", lambda array: array[:, None]),
        ("phrases", "counts", lambda array: np.full_like(array, -1)),
        ("phrases", "columns", lambda array: array + 60_000),
        ("phrases", "columns", lambda array: array.astype(str)),
        ("word_usage", "backoffs", lambda array: array - np.inf),
        ("word_usage", "symbols", lambda array: array.astype(">i4")),
        ("character_usage", "symbols", lambda array: array.astype(np.float16)),
    ],
)
def test_an_impossible_array_is_called_damage(tiny_model, section, name, change):
    with pytest.raises(smt.InputError, match=r"own\.smt is damaged"):
        translate(tiny_model.about, changed(tiny_model, section, name, change))


@pytest.mark.parametrize(
    "about",
    [
        {"weights": {"words": {"length": 1e308}}},
        {"sources": None},
        {"sources": [{"name": "a", "weight": "heavy", "lines": 1}]},
        {"sources": [{"name": "a", "weight": 1}]},
    ],
)
def test_an_impossible_description_is_called_damage(tiny_model, about):
    with pytest.raises(smt.InputError, match=r"own\.smt is damaged"):
        translate(tiny_model.about | about, tiny_model.sections)


@pytest.mark.parametrize("term", [Term(" ", "海獺"), Term("sea otter", "")])
def test_a_blank_term_is_called_damage(tiny_model, term):
    with pytest.raises(smt.InputError, match=r"own\.smt is damaged"):
        translate(tiny_model.about, {**tiny_model.sections, "terms": term_arrays([term])})


@settings(max_examples=100)
@given(st.data())
def test_any_changed_number_gives_a_trace_or_a_message(tiny_model, data):
    sections = tiny_model.sections
    names = [(s, name) for s in sections for name, array in sections[s].items() if array.size]

    def change(array):
        array = array.copy()
        values = st.floats(width=16) if array.dtype.kind == "f" else st.integers(0, 127)
        array.flat[data.draw(st.integers(0, array.size - 1))] = data.draw(values)
        return array

    damaged = changed(tiny_model, *data.draw(st.sampled_from(names)), change)
    try:
        traces = translate(tiny_model.about, damaged)
    except smt.InputError as error:
        assert str(error) == "own.smt is damaged, or is not an SMT Lab model."
    else:
        assert json.dumps([trace.as_dict() for trace in traces], allow_nan=False)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("pairs", lambda array: np.full_like(array, 2**31 - 1)),
        ("pairs_steps", np.zeros_like),
        ("chains_chances", lambda array: array[:-1]),
        ("tags", lambda array: array + 10**6),
        ("tag_shares", np.zeros_like),
    ],
)
def test_a_grammar_whose_arrays_disagree_is_called_damage(model, name, change):
    grammar = model.sections["grammar"]
    assert Grammar(grammar).size > 100
    with pytest.raises(smt.InputError, match="damaged"), file.reading("own.smt"):
        Grammar({**grammar, name: change(grammar[name])})

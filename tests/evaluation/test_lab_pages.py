"""What the Compare and Explore pages do with odd links and with a visitor's own model."""

import pytest
from streamlit.testing.v1 import AppTest

import smt
from smt.evaluation.metrics import score
from smt.methods import DRAFT_METHODS, FROM_CHINESE, TREE_METHODS
from smt.resources import APP_SCRIPT
from smt.settings import Settings


def visit(page, model=None, state=(), **parameters):
    app = AppTest.from_file(str(APP_SCRIPT), default_timeout=120)
    app.session_state["own_model"] = model
    for key, value in dict(state).items():
        app.session_state[key] = value
    app.run().switch_page(f"smt/ui/pages/{page}.py")
    app.query_params = parameters
    app.run()
    while running := [job for job in app.session_state.get("jobs", {}).values() if job.running]:
        running[0].attend(120)
        app.run()
    assert not app.exception
    return app


def test_a_visitors_own_model_is_the_one_compared(tiny_model):
    text = "The otter eats a sandwich."
    for model in (tiny_model, None):
        app = visit("compare", model, {"lab_english": text}, set="pasted")
        (translated,) = app.session_state["jobs"]["compare"].runs[Settings()]
        assert translated.text == smt.translate(text, model=model).text
    assert translated.text != smt.translate(text, model=tiny_model).text


@pytest.mark.parametrize("view", ["map", "curve", "seeds"])
@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"text": " "}, "no text"),
        ({"text": "otter " * 400}, "limit is 2"),
        ({"text": "?!", "method": "beam", "measure": "bleu", "cells": "999", "seeds": "-1"}, None),
        ({"text": "水獺 🦦", "method": "additive", "over": "7", "parameter": "<b>"}, None),
        ({"text": "Otters!", "weights": "charm:1"}, None),
    ],
)
def test_explore_survives_an_odd_link(view, parameters, message):
    errors = [error.value for error in visit("explore", view=view, **parameters).error]
    assert [message in error for error in errors] == [True] * bool(message)


def test_side_a_from_a_link_keeps_what_can_be_read(tiny_model):
    app = visit("compare", tiny_model, a_method="words", a_empty="7", a_seed="3", set="file")
    assert app.session_state["compareview"].side_a == Settings("words", seed=3)
    assert "from 0 to 1" in app.warning[0].value


def test_a_pasted_line_past_the_limit_is_named():
    app = visit("compare", state={"lab_english": "Hello.\n" + "otter " * 400}, set="pasted")
    assert "Sentence 2 has" in app.error[0].value


PAIRS = {
    "lab_english": "My otter eats fish.\nThe panda naps.",
    "lab_chinese": "我的水獺吃魚。\n熊貓在睡覺。",
}


@pytest.mark.parametrize(
    ("parameters", "sides", "ladder"),
    [
        (
            {"a_method": "rules", "b_method": "tree"},
            ["rules", "tree"],
            DRAFT_METHODS + TREE_METHODS,
        ),
        ({"a_method": "tree", "b_method": "charniak"}, ["word-for-word", "charniak"], FROM_CHINESE),
    ],
)
def test_syntax_methods_meet_rivals_of_their_own_direction(parameters, sides, ladder):
    app = visit("compare", state=PAIRS, set="pasted", show="ladder", **parameters)
    jobs = app.session_state["jobs"]
    assert [settings.method for settings in jobs["compare"].plan] == sides
    assert {settings.method for settings in jobs["ladder"].runs} == set(ladder)
    into_english = sides[1] in FROM_CHINESE
    given, right = (
        text.splitlines() for text in list(PAIRS.values())[:: -1 if into_english else 1]
    )
    output = [smt.translate(text, sides[1]).text for text in given]
    result = app.session_state["compared"][1].results["chrf"].b
    assert result.value == pytest.approx(score(output, right, into_english).chrf)


def test_what_syntax_methods_lack_is_named(tiny_model):
    alone = visit("compare", state={"lab_english": "Otters!"}, set="pasted", b_method="charniak")
    assert "both languages" in alone.error[0].value
    assert "no parser" in visit("compare", tiny_model, a_method="tree").error[0].value
    app = visit("compare", tiny_model, PAIRS, set="pasted", show="ladder")
    assert {one.method for one in app.session_state["jobs"]["ladder"].runs} == set(DRAFT_METHODS)
    assert "no parser" in app.main.caption[-1].value


def test_explore_opens_on_a_map_that_varies_along_both_axes():
    findings = [one.proto.body for one in visit("explore").main.get("html")]
    findings = [html for html in findings if 'class="finding' in html]
    assert len(findings) == 2 and all("is highest at" in html for html in findings)


def test_a_map_has_the_axes_that_the_link_asks_for(tiny_model):
    link = {"method": "beam", "x": "length_weight", "y": "stack_size", "cells": "3"}
    plan = (
        visit("explore", tiny_model, text="Otters eat.", **link).session_state["jobs"]["map"].plan
    )
    assert len({one.weights for one in plan}) == 3
    assert [one.stack_size for one in plan] == [1, 10, 100] * 3


@pytest.mark.parametrize("view", ["map", "curve", "seeds"])
def test_a_method_with_nothing_to_vary_says_so(tiny_model, view):
    app = visit("explore", tiny_model, method="greedy", view=view)
    assert "Choose another method" in app.info[0].value


@pytest.mark.parametrize(
    ("side_a", "is_comparable"),
    [({"a_stack_size": "1"}, True), ({"a_fluency": "1"}, False), ({"a_method": "words"}, False)],
)
def test_scores_are_compared_only_under_the_same_weights(tiny_model, side_a, is_comparable):
    link = {"set": "pasted", "a_method": "beam"} | side_a
    app = visit("compare", tiny_model, {"lab_english": "Otters eat."}, **link)
    assert any("Model score" in one.proto.body for one in app.main.get("html")) == is_comparable


@pytest.mark.parametrize("show", ["ladder", "spread", "length", "sentences"])
def test_outside_translations_are_scored_as_side_a(tiny_model, show):
    texts = ["我的水獺吃了魚。", "熊貓睡覺。"]
    state = PAIRS | {"lab_outside_file": ("bot.txt", "\r\n".join(texts).encode("utf-16"))}
    app = visit("compare", tiny_model, state, set="pasted", a_from="file", show=show)
    result = app.session_state["compared"][1].results["bleu"].a
    assert result.value == pytest.approx(score(texts, PAIRS["lab_chinese"].splitlines()).bleu)
    assert not app.error


def test_outside_translations_need_no_references_and_may_be_a_table(tiny_model):
    state = {"lab_english": "Otters eat.", "lab_outside": "Otters eat.\t水獺吃東西。"}
    app = visit("compare", tiny_model, state, set="pasted", a_from="pasted")
    assert app.session_state["compared"][1].rows[0].outcomes[0].text == "水獺吃東西。"
    assert not any("nan" in one.proto.body for one in app.main.get("html"))


def test_the_sidebar_says_which_sentences_its_bleu_is_for():
    assert "Tatoeba" in visit("compare", set="file").sidebar.radio[0].label


def test_the_methods_with_a_network_are_sides_and_use_the_models_own(tiny_model):
    app = visit("compare", tiny_model, PAIRS, set="pasted", a_method="neural", method="hybrid")
    for row in app.session_state["compared"][1].rows:
        assert [one.text for one in row.outcomes] == [
            smt.translate(row.sentence.english, method, model=tiny_model).text
            for method in ("neural", "hybrid")
        ]


@pytest.mark.parametrize("method", ["neural", "hybrid"])
def test_the_networks_weight_has_a_curve(tiny_model, method):
    link = {"view": "curve", "parameter": "network_weight", "seeds": "1"}
    app = visit("explore", tiny_model, text="Otters eat.", method=method, **link)
    runs = app.session_state["jobs"]["curve"].runs
    assert len({dict(one.weights)["network"] for one in runs}) >= 9 and not app.error

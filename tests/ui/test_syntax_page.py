"""The Syntax page shows the numbers that decided, and survives whatever is typed."""

import re
from html import unescape
from xml.etree import ElementTree

import pytest
from streamlit.testing.v1 import AppTest

import smt
from smt.display import syntax
from smt.display.numbers import chance, from_log
from smt.display.trees import channel_drawing, tree_html
from smt.display.words import NOTHING
from smt.resources import APP_SCRIPT
from smt.syntax.derivations import Operation
from smt.syntax.head_model import Expectations
from smt.syntax.tables import syntax_of
from smt.text.characters import join
from smt.ui.syntax import entry
from smt.ui.view import SyntaxView

MARKUP = 'The <b>otter</b> & "I" ate *it*.'


def visit(model=None, **parameters):
    app = AppTest.from_file(str(APP_SCRIPT), default_timeout=120)
    app.session_state["own_model"] = model
    app.switch_page("smt/ui/pages/syntax.py")
    app.query_params = parameters
    assert not app.run().exception
    return app


def text_of(app):
    html = " ".join(element.proto.body for element in app.get("html"))
    return unescape(re.sub("<style>.*?</style>|<[^>]*>", "", html, flags=re.DOTALL))


@pytest.mark.parametrize("english", [*entry.ENGLISH, MARKUP])
def test_the_drawing_holds_the_translation_and_every_probability(model, english):
    (sentence,) = smt.translate(english, "tree").sentences
    root, words = sentence.derivation.root, [token.text for token in sentence.tokens]
    for stage in Operation:
        drawing = channel_drawing(model.glossary, root, words, stage)
        leaves = [node for node in drawing.nodes() if not node.children]
        shown = " ".join(leaf.english for leaf in leaves if leaf.kind != "inserted")
        assert sorted(shown.split()) == sorted(words)
        svg = ElementTree.fromstring(f"<div>{tree_html(drawing, english)}</div>")
        assert set(words) <= set(" ".join(svg.itertext()).split())
    assert join(w.text for leaf in leaves for w in leaf.chinese if w[0] != NOTHING) == sentence.text
    translated = [b for b in root.branches() if b.operation is Operation.TRANSLATE]
    assert [leaf.figure.rstrip("*") for leaf in leaves if leaf.figure] == [
        chance(branch.probability) for branch in translated
    ]


def test_the_parse_stage_gives_the_sentences_probability(model):
    log = syntax_of(model).parser.log_probability(["Otters", "swim", "."])
    assert f"= {from_log(log)}." in text_of(visit(stage="parse", english="Otters swim."))


def test_each_rule_that_fired_is_a_step():
    firings = smt.translate(entry.ENGLISH[0], "rules").sentences[0].derivation.firings
    assert firings
    for number, firing in enumerate(firings, 1):
        assert f"{firing.rule}. " in text_of(visit(topic="rules", fired=str(number)))
    assert "Dictionary. " in text_of(visit(topic="rules", fired=str(len(firings) + 1)))


def test_only_a_pair_from_training_is_said_to_be_one():
    said = [
        "in the training data" in text_of(visit(topic="charniak", chinese=c)) for c in entry.CHINESE
    ]
    assert said == [True] + [False] * (len(said) - 1)


def test_two_noun_phrases_can_be_read_for_both_verbs(model):
    heads = syntax_of(model).heads
    for verbs in ({}, {"verb": "slept", "rival": "zorbed"}):
        shown = text_of(visit(topic="verbs", **verbs))
        view = SyntaxView(**verbs)
        both = [Expectations(heads, verb) for verb in (view.verb, view.rival)]
        assert "kite”" + "".join(chance(one.probability(["NP", "NP"])) for one in both) in shown
        assert ("never met “zorbed”" in shown) == bool(verbs)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"english": " ?! "}, "no words"),
        ({"english": "otter " * 400}, "limit is 2"),
        ({"english": "otters swim and " * 15, "stage": "parse", "parse": "9"}, "best effort"),
        ({"english": "水獺 🦦. Otters swim.", "stage": "insert", "part": "2"}, "left as typed"),
        ({"topic": "rules", "english": "Zorb", "fired": "-1"}, "Dictionary. "),
        ({"topic": "charniak", "chinese": "otter"}, "some Chinese"),
        ({"topic": "charniak", "chinese": "水獺" * 60}, "limit here is 100"),
        ({"topic": "charniak", "chinese": "貓<b>。狗！", "part": "2", "reading": "x"}, "pruning"),
        ({"topic": "verbs", "verb": "gave up"}, "one English verb"),
        ({"topic": "verbs", "verb": "<i>", "rival": "<i>"}, "about as likely after “<i>”"),
    ],
)
def test_an_odd_link_gets_a_clear_answer(parameters, message):
    app = visit(**parameters)
    assert message in text_of(app) + "".join(error.value for error in app.error)


def test_a_model_with_no_parser_is_told_so(tiny_model):
    assert "has no parser" in visit(tiny_model).info[0].value


def test_a_method_that_loses_is_said_to(monkeypatch):
    scores = {"tree": {"bleu": [30.04, 29.0, 31.0]}, "phrases": {"bleu": [36.0, 35.0, 37.0]}}
    monkeypatch.setattr(syntax, "published_scores", lambda method: scores)
    line = syntax.standing_html(["tree", "phrases", "rules"])
    assert "Tree channel loses to Phrases.</b> BLEU: Phrases 36.0; Tree channel 30.0." in line
    assert "Phrases scores highest" in syntax.standing_html(["phrases", "tree"])


def test_a_gap_within_the_interval_is_not_called_a_loss(monkeypatch):
    scores = {"tree": {"bleu": [30.0, 29.0, 31.0]}, "phrases": {"bleu": [30.5, 29.5, 31.5]}}
    monkeypatch.setattr(syntax, "published_scores", lambda method: scores)
    assert "does no better than Phrases" in syntax.standing_html(["tree", "phrases"])


def test_borrowed_translations_and_repeated_labels_are_told_apart():
    shown = text_of(visit(english="Zorbs glorp."))
    assert "Borrowed, so not part of t" in shown and "1.00*as typed" in shown
    assert "N₁ N₂" in text_of(visit(english="The zorb factory is big.", stage="reorder"))


@pytest.mark.parametrize(
    ("method", "text"), [("tree", MARKUP), ("rules", MARKUP), ("charniak", "水獺<b>吃魚。")]
)
def test_a_notebook_draws_the_tree(method, text):
    html = smt.translate(text, method)._repr_html_()
    assert html.count('<svg class="tree"') == 1 and ".tree {" in html and "<b>otter" not in html

"""The handouts of beam search and of the syntax methods."""

import re

import pytest
from markupsafe import escape

import smt
from smt.display.documents import handout_html
from smt.methods import METHODS

ENGLISH, CHINESE = "She reads novels on the train.", "我的老師不喜歡咖啡。"


def handout(model, method, text=ENGLISH):
    trace = smt.translate(text, method=method, model=model)
    return trace.sentences[0], handout_html(model.glossary, trace).split("</style>")[1]


@pytest.mark.parametrize("method", METHODS.values(), ids=list(METHODS))
def test_every_method_has_one_with_no_empty_section(model, method):
    _, html = handout(model, method.name, CHINESE if method.from_chinese else ENGLISH)
    assert method.label in html and not re.search(r"</h3>\s*(<h3|</body)|<script", html)


def test_beam_search_tells_of_every_stack(small_model):
    sentence, html = handout(small_model, "beam")
    told = re.findall(r"<b>Stack (\d+) of \d+</b>\s*<span[^>]*>(\d+) kept", html)
    assert told == [(str(n), str(len(s.kept))) for n, s in enumerate(sentence.stacks)][1:] != []


def test_the_tree_channel_has_a_tree_for_each_stage(model):
    _, html = handout(model, "tree")
    assert re.findall(r"<h3>\d (\w+)", html) == ["Parse", "Reorder", "Insert", "Translate"]
    assert html.count('<svg class="tree"') == 4


def test_transfer_has_every_rule_that_fired(model):
    sentence, html = handout(model, "rules")
    fired = [escape(firing.rule) for firing in sentence.derivation.firings]
    assert re.findall(r'<p class="why"><b>(.*?)\.</b>', html) == [*fired, "Dictionary"]


def test_charniak_has_the_rival_readings(model):
    sentence, html = handout(model, "charniak", CHINESE)
    assert all(escape(reading.text) in html for reading in sentence.derivation.readings[:3])
    assert html.count('<svg class="tree"') == 1

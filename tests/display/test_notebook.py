"""What Jupyter shows for a trace and for a scored translation."""

import re

import pytest

import smt
from smt.decoding.challenge import Challenge
from smt.display.challenge import ruling_html
from smt.display.wording import Wording
from smt.methods import METHODS

ENGLISH, CHINESE = "The otter eats fish.", "水獺吃魚。"


def said(markup):
    return " ".join(re.sub("<style>.*?</style>|<[^>]*>", "", str(markup), flags=re.DOTALL).split())


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_every_method_is_drawn_with_nothing_from_outside(method):
    trace = smt.translate("我喜歡喝茶。" if method.from_chinese else "I like tea.", method.name)
    cell = trace._repr_html_()
    assert method.label in cell and set(trace.text) <= set(cell)
    assert not re.search(r'<script|<link|url\(|@import|(src|href)="(?!data:)', cell)
    assert len(cell) < 120_000


def test_every_style_is_inside_the_cells_own_class(tiny_model):
    (style,) = re.findall("<style>(.*?)</style>", _cell(tiny_model), re.DOTALL)
    depth, outside = 0, ""
    for character in style:
        depth += {"{": 1, "}": -1}.get(character, 0)
        outside += character if depth == 0 else ""
    assert outside == ".smt-lab }" and ":root" not in style


def _cell(model, text=ENGLISH, **settings):
    return smt.translate(text, model=model, **settings)._repr_html_()


@pytest.mark.parametrize(("text", "note"), [("", "no text"), ("Fish. " * 40, "5 of 40 sentences")])
def test_no_text_and_much_text(tiny_model, text, note):
    assert note in _cell(tiny_model, text, record=False)


def test_a_students_move_and_feature_go_by_their_own_names(tiny_model):
    def back_to_front(draft, place, options):
        yield draft[::-1]

    def fish_first(draft):
        return 500 * draft.text.startswith("。魚")

    others = [move.name for move in METHODS["phrases"].moves]
    cell = _cell(tiny_model, moves=[back_to_front], features=[fish_first], without=others)
    card = re.search('class="output final".*?</section>', cell, re.DOTALL)[0]
    chart = re.search("<figure.*?</figure>", cell, re.DOTALL)[0]
    assert "back_to_front" in said(card) and "back_to_front, kept" in chart
    assert "Step 1 back_to_front:" in said(cell) and "fish_first()" in said(cell)


def test_a_scored_translation_says_if_it_was_respelt_or_is_out_of_reach(tiny_model):
    def scored(chinese):
        return said(smt.score(ENGLISH, chinese, model=tiny_model)._repr_html_())

    assert "other punctuation" not in scored(CHINESE)
    assert "other punctuation" in scored("水獺，吃魚！")
    beyond = scored("鯨魚吃魚。")
    assert all(words in beyond for words in ("Out of reach", "Nearest", "no place for 鯨"))


@pytest.mark.parametrize(
    ("lead", "is_exact", "claims", "never"),
    [
        (1, True, "Search error Yours scores 1.00 higher", "lower bound"),
        (1, False, "Search error Yours scores at least 1.00 higher", "No better search"),
        (-1, True, "No better search would choose yours", "lower bound"),
        (-1, False, "That is a lower bound", "No better search"),
        (None, True, "cannot write", "Undecided"),
        (None, False, "another one might", "cannot write"),
    ],
)
def test_a_ruling_claims_only_what_is_proved(tiny_model, lead, is_exact, claims, never):
    (sentence,) = smt.translate(ENGLISH, model=tiny_model).sentences
    best = sentence.final
    attempt = lead and best._replace(draft=best.draft[::-1], score=best.score + lead)
    result = Challenge(best, attempt, is_exact)
    ruling = said(ruling_html(Wording(tiny_model.glossary, sentence), result, result.text))
    assert claims in ruling and never not in ruling


def test_a_ruling_says_when_it_uses_a_better_cut_than_was_clicked(tiny_model):
    (sentence,) = smt.translate(ENGLISH, model=tiny_model).sentences
    best, wording = sentence.final, Wording(tiny_model.glossary, sentence)
    result = Challenge(best, best, is_exact=True)
    assert "better cut" not in ruling_html(wording, result, best.text, best)
    assert "better cut" in ruling_html(wording, result, best.text, best._replace(score=-999))

import re
import time

import pytest
from streamlit.testing.v1 import AppTest

import smt
from smt.decoding.features import NOISY_CHANNEL
from smt.evaluation.sentences import published
from smt.methods import DRAFT_METHODS, METHODS
from smt.resources import APP_SCRIPT
from smt.settings import Settings
from smt.ui.examples import EXAMPLES, OPENING
from smt.ui.translate.other_methods import AWAITED, REDRAW_EVERY
from smt.ui.view import TABS


def opened(session=(), **parameters):
    app = AppTest.from_file(str(APP_SCRIPT), default_timeout=60)
    app.query_params.update(parameters)
    for key, value in dict(session).items():
        app.session_state[key] = value
    return settled(app)


def settled(widget):
    app = widget.run()
    assert not app.exception
    return app


def page_html(app):
    return "".join(element.proto.body for element in app.main.get("html"))


def refined(app):
    card = re.search('class="output final".*?</section>', page_html(app), re.DOTALL)[0]
    return "".join(re.findall('class="characters"[^>]*>([^<]*)', card)).replace("∅", "")


def said(alert):
    return alert.value.replace("\\", "").replace("\u2060", "")


def test_it_opens_already_translating():
    app = opened()
    assert refined(app) == smt.translate(OPENING.english).text
    assert "model-written" in page_html(app)


@pytest.mark.parametrize("method", DRAFT_METHODS)
def test_every_tab_shows_for_every_method_whatever_the_step(method):
    for tab, step in zip(TABS, ("0", "3", "99999", "1", "2", "40", "7", "9", "5"), strict=True):
        app = opened(method=method, tab=tab, step=step, word="99", sentence="9")
        assert not app.error and not app.warning
        assert any(button.label == "Play" for button in app.button) == (method != "greedy")


def test_the_original_rule_is_one_click_away_and_says_how_it_fares():
    app = settled(opened().sidebar.radio[0].set_value("additive"))
    assert refined(app) == smt.translate(OPENING.english, "additive").text
    systems = published()["sets"]["tatoeba"]["systems"]
    rule, greedy = (systems[method]["bleu"][0] for method in ("additive", "greedy"))
    claim = f"loses to greedy**, {rule:.1f} BLEU to {greedy:.1f}"
    assert (claim in app.sidebar.caption[0].value) == (rule < greedy)


def test_a_move_can_be_switched_off_and_everything_reset():
    app = settled(opened().toggle(key="shown_merge_on").set_value(False))
    assert refined(app) == smt.translate(OPENING.english, without=["merge"]).text
    (reset,) = (button for button in app.sidebar.button if button.label == "Reset all")
    assert settled(reset.click()).session_state["view"].settings == Settings()


def test_weights_are_adjustable_and_have_a_noisy_channel_preset():
    def with_weights_open(widget):
        app.session_state["weights"] = True
        return settled(widget)

    app = opened({"weights": True}, method="words")
    with_weights_open(app.slider(key="shown_length_by").set_value(-2.0))
    assert refined(app) == smt.translate(OPENING.english, "words", weights={"length": -2}).text
    with_weights_open(next(b for b in app.sidebar.button if b.label == "Noisy channel").click())
    assert refined(app) == smt.translate(OPENING.english, "words", weights=NOISY_CHANNEL).text
    with_weights_open(app.sidebar.radio[0].set_value("phrases"))
    assert app.session_state["view"].settings == Settings()


def test_beam_search_is_shown_only_where_it_scores_higher():
    hobbled = {"without": "merge,swap,shift,retranslate"}
    assert "Beam search found a higher score" in page_html(opened(**hobbled))
    assert smt.translate("Tea.").text == smt.translate("Tea.", "beam").text
    assert "Beam search found" not in page_html(opened(text="Tea."))


def test_the_cards_and_notes_are_about_the_chosen_sentence_alone():
    sentences = list(EXAMPLES)[:4]
    app = opened(text=" ".join(sentences), sentence="3", without="merge,swap,shift")
    alone = opened(text=sentences[2] + " ", without="merge,swap,shift")
    assert page_html(app) == page_html(alone)


def ruling(app):
    found = re.search('<div class="ruling.*?</div>', page_html(app), re.DOTALL)[0]
    return " ".join(re.sub("<[^>]*>", "", found).split())


def test_a_challenge_gets_the_verdict_that_fits():
    best, greedy = (smt.translate(OPENING.english, m).text for m in ("phrases", "greedy"))
    assert ruling(opened(tab="challenge", mine=greedy)).startswith("Model preference")
    assert ruling(opened(tab="challenge", mine=best)).startswith("Tie")
    hobbled = opened(tab="challenge", mine=best, without="merge,swap,shift,retranslate")
    assert ruling(hobbled).startswith("Search error")
    beyond = ruling(opened(tab="challenge", mine="鲸鱼" + best))
    assert beyond.startswith("Out of reach") and "鯨魚" in beyond


@pytest.mark.parametrize(
    ("mine", "cause"),
    [("0-1:我", "each English word exactly once"), ("茶" * 2001, "must have 1 to")],
)
def test_a_bad_challenge_says_why(mine, cause):
    assert cause in said(opened(tab="challenge", mine=mine).error[0])


@pytest.mark.parametrize("parameters", [{"start": "鯨魚"}, {"start": "0-1:我"}, {"method": "beam"}])
def test_a_start_that_cannot_be_used_gives_way_to_greedys(parameters):
    app = opened(**{"start": OPENING.reference} | parameters)
    assert "cannot start from your translation" in page_html(app)
    assert "Your draft" not in page_html(app)


def test_a_visitors_translation_stays_with_its_sentence():
    text, yours = f"Otters swim. {OPENING.english}", smt.translate(OPENING.english).text
    app = opened(text=text, sentence="2", start=yours, mine="茶", present="1")
    assert "Your draft" in page_html(app)
    settled(app.selectbox(key="shown_sentence").set_value(1))
    assert "Your draft" not in page_html(app)
    app = opened(**app.session_state["view"].parameters())
    view = settled(app.selectbox(key="shown_sentence").set_value(2)).session_state["view"]
    assert "Your draft" in page_html(app) and (view.start, view.mine) == (yours, "茶")


def test_the_nearest_to_an_unreachable_translation_can_be_refined(tiny_model):
    attempt = {"text": "The otter eats fish.", "tab": "challenge", "mine": "鯨魚吃魚。"}
    app = opened({"own_model": tiny_model}, **attempt)
    (refine,) = (button for button in app.button if button.label == "Refine from the nearest")
    view = settled(refine.click()).session_state["view"]
    assert "吃" in view.start and "鯨" not in view.start and "cannot start" not in page_html(app)


def test_every_method_is_listed_with_its_own_output():
    app = opened(tab="methods", empty="0.3")
    while AWAITED in page_html(app):
        time.sleep(REDRAW_EVERY)
        settled(app)
    shown = page_html(app).split('class="methods"')[1]
    rows = dict(re.findall("<p><b>(.*?)</b>(.*?)</div>", shown, re.DOTALL))
    into_chinese = [method for method in METHODS.values() if not method.from_chinese]
    assert list(rows) == [method.label for method in into_chinese]
    for method in into_chinese:
        written = "".join(re.findall('class="characters"[^>]*>([^<]*)', rows[method.label]))
        assert written == smt.translate(OPENING.english, method.name, empty=0.3).text


def test_present_and_the_reading_switch_are_in_the_url_and_outlast_a_new_text():
    app = settled(opened().radio(key="shown_phonetics").set_value("zhuyin"))
    sliders = [slider.label for slider in app.sidebar.slider]
    settled(app.toggle(key="shown_present").set_value(True))
    assert not app.tabs and not app.sidebar.radio
    assert [slider.label for slider in app.main.slider] == sliders != []
    view = settled(app.text_input(key="shown_text").set_value("Tea.")).session_state["view"]
    assert view.parameters() == {"text": "Tea.", "present": "1", "phonetics": "zhuyin"}


def test_a_visitors_own_model_translates_and_claims_no_published_score(tiny_model):
    text = "The otter eats bamboo."
    app = opened({"own_model": tiny_model}, text=text)
    assert refined(app) == smt.translate(text, model=tiny_model).text
    assert not any("BLEU" in option for option in app.sidebar.radio[0].options)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("", "no text to translate"),
        ("?!...", "only punctuation"),
        ("😀🎉", "only punctuation or symbols"),
        ("水獺吃魚", "translates English"),
        ("Zorblat sings.", "left as typed: Zorblat"),
    ],
)
def test_odd_text_gets_a_note(text, note):
    assert note in page_html(settled(opened().text_input(key="shown_text").set_value(text)))


def test_too_long_a_text_is_refused_and_not_lost():
    app = settled(opened().text_input(key="shown_text").set_value("tea " * 600))
    assert said(app.error[0]) == "The text has 2,400 characters; the limit is 2,000."
    assert app.text_area(key="shown_text").value == "tea " * 600


def test_a_bad_link_says_why():
    app = opened(empty="7")
    assert "must be from 0 to 1" in said(app.warning[0])
    assert refined(app) == smt.translate(OPENING.english).text
    app = opened(weights="charm:1")
    assert "has no weight 'charm'" in said(app.warning[0]) and not app.error
    assert refined(app) == smt.translate(OPENING.english).text


def test_a_damaged_model_gets_one_line(monkeypatch, tmp_path):
    (tmp_path / "bad.smt").write_bytes(b"not a model")
    monkeypatch.setattr("smt.api.DEFAULT_MODEL", tmp_path / "bad.smt")
    (error,) = opened().error
    assert "bad.smt" in said(error) and "\n" not in error.value

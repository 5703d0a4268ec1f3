"""Learn's links, and what it does with text that it cannot use."""

from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from smt.resources import APP_SCRIPT


@pytest.fixture
def learn(tiny_model):
    def opened(**parameters):
        app = AppTest.from_file(str(APP_SCRIPT), default_timeout=120)
        app.session_state["own_model"] = tiny_model
        app.run().switch_page("smt/ui/pages/learn.py")
        app.query_params = {"text": "The panda sees fish."} | parameters
        assert not app.run().exception
        return app

    return opened


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"topic": "lm", "text": "?"}, "no words"),
        ({"topic": "channel", "text": "I eat. You eat."}, "one English sentence"),
        ({"topic": "bleu", "text": "fish " * 26}, "up to 25"),
        ({"topic": "lm", "chinese": "魚" * 61}, "the limit is 60"),
        ({"corpus": "fish = 魚" + " " * 2000}, "too long"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_a_box_to_mend_it_in(learn, parameters, message):
    app = learn(**parameters)
    assert message in app.error[0].value
    assert app.text_input or app.text_area


@pytest.mark.parametrize("topic", ["lm", "channel", "bleu"])
@pytest.mark.parametrize("chinese", ["。", "\u200b", "熊猫 3.5 iPad😀…", "<skipped>"])
def test_odd_chinese_is_scored_or_refused(learn, topic, chinese):
    app = learn(topic=topic, chinese=chinese, reference=chinese, detail="1", unit="word")
    drawn = "".join(str(one.proto) for kind in ("html", "bidi_component") for one in app.get(kind))
    assert "<figure" in drawn or "nothing to score" in app.error[0].value


def test_numbers_past_the_end_show_the_last(learn):
    assert learn(iteration="99", pair="99", topic="phrases").slider[0].value == 12
    assert learn(topic="lm", unit="word", order="6", symbol="99").slider[0].value == 3


def test_typed_chinese_goes_when_another_page_changes_the_sentence(learn):
    app = learn(topic="bleu", chinese="熊貓", reference="魚", by="final")
    app.session_state["view"] = replace(app.session_state["view"], text="The otter eats fish.")
    app.query_params = {}
    assert [box.value for box in app.run().text_input] == ["The otter eats fish.", "", "水獺吃魚。"]

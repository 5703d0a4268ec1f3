"""The sidebar, and stepping through beam search."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from streamlit.testing.v1 import AppTest

from smt.methods import DRAFT_METHODS, live_controls, run
from smt.resources import APP_SCRIPT
from smt.settings import EXPERIMENTS, LABELS, Settings

TEXT = "The panda sees the otter."


def opened(model, **parameters):
    app = AppTest.from_file(str(APP_SCRIPT), default_timeout=60)
    app.session_state["own_model"] = model
    app.query_params.update({"text": TEXT} | parameters)
    return settled(app)


def settled(widget):
    app = widget.run()
    assert not app.exception
    return app


@pytest.mark.parametrize(
    ("parameters", "live"),
    [
        ({"method": "greedy"}, ""),
        ({"method": "additive"}, "empty usage fluency experiments seed"),
        ({}, "empty usage fluency experiments seed"),
        ({"empty": "1", "without": "usage"}, "empty fluency experiments"),
        ({"empty": "0", "usage": "0"}, "empty usage fluency"),
        ({"method": "beam"}, "stack_size distortion_limit fluency"),
    ],
)
def test_only_what_applies_is_live(tiny_model, parameters, live):
    widgets = [one for one in opened(tiny_model, **parameters).sidebar if hasattr(one, "disabled")]
    enabled = {one.key.removeprefix("shown_") for one in widgets if one.key and not one.disabled}
    assert enabled & set(LABELS) == set(live.split())


def settings_of(method):
    share = st.sampled_from([0, 0.5, 1])
    return st.builds(
        Settings,
        method,
        share,
        share,
        st.integers(0, 9),
        without=st.sampled_from([(), ("empty",), ("usage", "swap")]),
        experiments=st.sampled_from(EXPERIMENTS),
        fluency=share,
        stack_size=st.integers(1, 5),
        distortion_limit=st.integers(0, 3),
    )


@given(settings_of(st.sampled_from(DRAFT_METHODS)), settings_of(st.just("")))
def test_a_control_that_is_not_live_changes_nothing(model, chosen, other):
    dead = {name: getattr(other, name) for name in set(LABELS) - live_controls(chosen)}
    text = "The otter stole a sandwich from the boy."
    one, two = (run(model, text, s, record=False) for s in (chosen, replace(chosen, **dead)))
    assert (one.text, one.score) == (two.text, two.score)


def test_the_sliders_reach_the_url(tiny_model):
    app = opened(tiny_model, method="beam", stack_size="7")
    assert app.select_slider(key="shown_stack_size").value == 7
    settled(app.select_slider(key="shown_stack_size").set_value(2))
    settled(app.slider(key="shown_distortion_limit").set_value(0))
    settled(app.slider(key="shown_fluency").set_value(0.9))
    chosen = Settings("beam", fluency=0.9, stack_size=2, distortion_limit=0)
    assert app.session_state["view"].settings == chosen
    assert {"stack_size", "distortion_limit", "fluency"} < set(app.query_params)


@pytest.mark.parametrize("present", ["0", "1"])
def test_a_step_is_a_stack(tiny_model, present):
    app, steps = opened(tiny_model, method="beam", step="0", present=present), []
    while not app.button(key="next").disabled:
        steps.append(settled(app.button(key="next").click()).session_state["view"].step)
    assert steps == [1, 2, 3, 4, 5, 6]

"""The first page: one text, greedy against refined, and every step between them."""

import streamlit as st

from smt.display.outputs import cards_html, notes_html
from smt.display.wording import Wording
from smt.methods import METHODS
from smt.resources import ASSETS
from smt.ui import answers, state
from smt.ui.sidebar import settings_sidebar, sliders
from smt.ui.translate import entry
from smt.ui.translate.attempt import by_sentence, translated, with_attempt
from smt.ui.translate.other_methods import yardstick_html
from smt.ui.translate.player import player, presentation

ABOUT = "Watch a computer translate English into Chinese, one small step at a time."

st.html(ASSETS / "drawings.css")
st.html(ASSETS / "beam.css")
st.html(ASSETS / "translate.css")
st.html(ASSETS / "network.css")
view, model = state.current_view(), state.current_model()
top = st.container(key="top", horizontal=True, gap="xsmall", vertical_alignment="center")
if view.present:
    st.html(ASSETS / "present.css")
    english = top.container()
    with top:
        entry.present_switch()
else:
    settings_sidebar()
    with top:
        st.markdown(ABOUT, width="stretch")
        entry.present_switch()
        entry.reading_switch()
    entry.text_box()
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        entry.example_menus()

starts = by_sentence(view.start, view.sentence)
quick = answers.is_quick(view.text, view.settings) and not starts
trace = answers.answer(translated, model, view.text, view.settings, (*starts.items(),), quick=quick)
if 0 < len(trace.sentences) < view.sentence:
    state.change_view(sentence=len(trace.sentences))
    st.rerun()
if view.present and len(trace.sentences) <= 1:
    with english:
        entry.text_box()
if not trace.sentences:
    st.html(notes_html(trace))
    st.stop()
wording = Wording(model.glossary, trace.sentences[view.sentence - 1])

if view.present:
    if len(trace.sentences) > 1:
        with english:
            entry.sentence_menu(wording, trace)
    presentation(wording, view)
    with st.container(key="sliders", horizontal=True, gap="large"):
        sliders()
    st.stop()

with top:
    entry.downloads(wording, trace)
results = st.container(gap=None)
with results:
    if len(trace.sentences) > 1:
        entry.sentence_list(wording, trace)
    cards = cards_html(wording, METHODS[view.settings.method])
    st.html(cards + notes_html(trace) + entry.example_html(model.glossary))
    if view.sentence in starts:
        st.button(
            "Start from greedy again",
            icon=":material/undo:",
            type="tertiary",
            on_click=state.change_view,
            kwargs={"start": with_attempt(view.start, view.sentence, ""), "step": None},
        )
player(model, wording, view)
# Last, so that nothing on the page waits for a second search.
if note := yardstick_html(model, view.settings, wording).strip():
    results.html(note)

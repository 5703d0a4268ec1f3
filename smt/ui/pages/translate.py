"""The first page: one text, greedy against refined, and every step between them."""

import streamlit as st

from smt.methods import run
from smt.resources import ASSETS
from smt.ui import state
from smt.ui.sidebar import settings_sidebar
from smt.ui.translate import entry
from smt.ui.translate.attempt import refined_from
from smt.ui.translate.outputs import notes_html, outputs_html
from smt.ui.translate.player import player
from smt.ui.translate.yardstick import yardstick_html

st.html(ASSETS / "translate.css")
view, model = state.current_view(), state.current_model()
settings_sidebar()
entry.text_box()
toolbar = st.container(horizontal=True, gap="xsmall", vertical_alignment="center")
with toolbar:
    entry.example_menus()

trace = run(model, view.text, view.settings)
if not trace.sentences:
    st.html(notes_html(trace))
    st.stop()
if view.start:
    trace = refined_from(model, trace, min(view.sentence, len(trace.sentences)) - 1, view.start)

with toolbar:
    entry.downloads(model.glossary, trace)
results = st.container(gap=None)
results.html(
    outputs_html(model.glossary, trace)
    + notes_html(trace)
    + entry.lesson_html(model.glossary, view)
)
if view.start:
    results.button(
        "Start from greedy again",
        icon=":material/undo:",
        type="tertiary",
        on_click=lambda: state.change_view(start="", step=None),
    )
player(model, trace, view.start)
# Last, so that nothing on the page waits for a second search.
if note := yardstick_html(model, trace):
    results.html(note)

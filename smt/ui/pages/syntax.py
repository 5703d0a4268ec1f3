"""The Syntax page: the methods that parse the English, in both directions."""

import streamlit as st

from smt.display.syntax import parser_standing_html, standing_html
from smt.methods import FROM_CHINESE
from smt.resources import ASSETS
from smt.syntax.tables import has_syntax
from smt.ui import state
from smt.ui.choices import buttons, choose
from smt.ui.syntax.topics import show_channel, show_firings, show_forest, show_verbs

# Each topic's title, its view, and the methods that it is measured with.
TOPICS = {
    "tree": ("Tree channel", show_channel, ("tree", "phrases", "rules", "greedy")),
    "rules": ("Transfer rules", show_firings, ("rules", "phrases", "tree", "greedy")),
    "charniak": ("Chinese to English", show_forest, FROM_CHINESE),
    "verbs": ("After a verb", show_verbs, ()),
}

st.html(ASSETS / "drawings.css")
st.html(ASSETS / "translate.css")
st.html(ASSETS / "trees.css")
st.html(ASSETS / "syntax.css")
if not has_syntax(state.current_model()):
    st.info(
        "Your model has no parser, and every method on this page needs one. On the Own data page, "
        "train on top of the built-in model, or go back to the built-in model."
    )
    st.page_link(state.PAGES / "own_data.py", label="Own data", icon=":material/upload_file:")
    st.stop()

titles = {name: title for name, (title, _, _) in TOPICS.items()}
with st.container(horizontal=True, vertical_alignment="center"):
    topic = choose(buttons, "Topic", "topic", titles, label_visibility="collapsed")
    _, show, methods = TOPICS[topic]
    standing = "You are using your own model. Compare can score these methods with it."
    if not state.own_model():
        standing = standing_html(methods) if methods else parser_standing_html()
    st.html(f'<p class="standing">{standing}</p>')
with st.container(key="syntax"):
    show()

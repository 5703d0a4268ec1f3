"""The Explore page: what each parameter does, on one sentence or on many."""

import streamlit as st

from smt.resources import ASSETS
from smt.ui import state
from smt.ui.choices import buttons, choose
from smt.ui.lab.explore import show_curve, show_map, show_seeds
from smt.ui.lab.sources import OWN_SETS, built_in_sets, sentence_source, set_source
from smt.ui.sidebar import settings_sidebar

VIEWS = {"map": show_map, "curve": show_curve, "seeds": show_seeds}

st.html(ASSETS / "lab.css")
settings_sidebar()
toolbar = st.container(horizontal=True, vertical_alignment="bottom")
with toolbar:
    view = choose(
        buttons, "View", "view", {name: name.capitalize() for name in VIEWS}, size="large"
    )
    sets = {"sentence": "This sentence"} | built_in_sets(30, 100) | OWN_SETS
    over = choose(st.selectbox, "Sentences", "over", sets)
source = sentence_source(view != "seeds") if over == "sentence" else set_source(over)
VIEWS[view](state.current_view().settings, source, toolbar)

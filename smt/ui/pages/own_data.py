"""Train on your own text, and use the result on every page."""

import streamlit as st

from smt.resources import ASSETS
from smt.ui.own import inputs, models
from smt.ui.own.training import training, trial

st.html(ASSETS / "own.css")
left, right = st.columns([5, 6])
check = right.container(border=True, height="stretch", key="own_preview")
title = check.container(horizontal=True, vertical_alignment="center")
title.html('<h3 class="stage"><span>2</span>Check what was read</h3>')
with left.container(border=True, height="stretch", key="own_inputs"):
    st.html('<h3 class="stage"><span>1</span>Add your text</h3>')
    corpus, usage = inputs.inputs(menus=check)
if corpus or usage:
    title.button("Clear", type="tertiary", on_click=inputs.forget, icon=":material/close:")
with check:
    inputs.preview(corpus, usage)
with st.container(border=True, key="own_training"):
    heading, controls = st.columns([1, 7], vertical_alignment="center")
    heading.html('<h3 class="stage"><span>3</span>Train</h3>')
    with controls:
        training(corpus, usage)
    models.models_sidebar()
    if own := models.kept():
        trial(own)
    else:
        st.html(
            '<p class="awaiting">Your model will translate here, alone and on top of the built-in '
            "one.<br>Translate, Compare, Explore and Learn’s look-ups will then use it too.</p>"
        )

"""One sentence by the built-in model and by the visitor's, on top of it and alone."""

import streamlit as st

from smt.api import load_model
from smt.display.words import chinese_html
from smt.methods import run
from smt.model.model import Model
from smt.settings import MAX_CHARACTERS, Settings
from smt.training.train import left_out
from smt.ui import state
from smt.ui.markup import plain
from smt.ui.own.models import BUILT_IN, ON_TOP, Kept


def trial(own: Kept) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="own_trial"):
        text = st.text_input(
            "Your model is ready. Try it, best on a sentence that it has not seen",
            own.example[:MAX_CHARACTERS],
            max_chars=MAX_CHARACTERS,
        )
        if st.button("See every step", icon=":material/translate:"):
            state.open_translation(text, Settings())
    models = {BUILT_IN: load_model(), **own.ways}
    outputs = "".join(_output(name, model, text) for name, model in models.items())
    st.html(f'<div class="trial">{outputs}</div>')
    for sentence in left_out(own.ways[ON_TOP]):
        st.warning(plain(sentence), icon=":material/rule:")


def _output(name: str, model: Model, text: str) -> str:
    chinese = run(model, text, Settings(), record=False).text
    in_use = model is state.current_model()
    return (
        f'<div class="{"in-use" * in_use}"><b>{name}</b>{"<small>in use</small>" * in_use}'
        f"{chinese_html(model.glossary, chinese)}</div>"
    )

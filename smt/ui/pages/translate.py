"""The first page: one sentence, greedy against refined."""

import streamlit as st

from smt.decoding.decode import decode
from smt.ui import state
from smt.ui.markup import chinese_html

view, model = state.current_view(), state.current_model()
st.text(view.text)
st.html(chinese_html(model.glossary, decode(model, view.text, view.settings).text))

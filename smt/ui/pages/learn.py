"""Where the numbers come from: one topic at a time, each worked by the code that really runs."""

import streamlit as st

from smt.display.templating import macros
from smt.resources import ASSETS
from smt.ui import state
from smt.ui.choices import buttons, choose
from smt.ui.learn.alignment import show_em, show_phrases
from smt.ui.learn.lookups import show_lookups
from smt.ui.learn.scores import show_bleu, show_channel, show_language_model
from smt.ui.learn.sentence import forget_stale_chinese
from smt.ui.learn.tuning import show_tuning
from smt.ui.view import LearnView

TOPICS = {
    "em": ("Watch EM learn", show_em),
    "phrases": ("Phrases", show_phrases),
    "lm": ("Language model", show_language_model),
    "channel": ("Noisy channel", show_channel),
    "bleu": ("BLEU", show_bleu),
    "tuning": ("Tuning", show_tuning),
    "inside": ("Look inside", show_lookups),
}
WITH_IDEAS = ("lm", "channel", "bleu", "tuning")  # in ideas.html

st.html(ASSETS / "learn.css")
forget_stale_chinese()
with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
    titles = {name: title for name, (title, _) in TOPICS.items()}
    topic = choose(buttons, "Topic", "topic", titles, label_visibility="collapsed")
    detail = state.current(LearnView).detail
    shown = state.bound("detail", detail, lambda new: state.change(LearnView, detail=new))
    st.toggle("Show the working", disabled=topic == "inside", **shown)
with st.container(key=f"topic_{topic}"):  # Its own key, so that no part of another topic lingers.
    if topic in WITH_IDEAS:
        st.html(macros("ideas.html").gist(topic))
    TOPICS[topic][1]()
if topic in WITH_IDEAS:
    st.sidebar.html(macros("ideas.html").aside(topic))

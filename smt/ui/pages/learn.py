"""Where the probabilities come from: EM on a tiny corpus, and a look inside the real model."""

import streamlit as st

from smt.resources import ASSETS
from smt.ui import state
from smt.ui.charts.likelihood import likelihood_chart
from smt.ui.clickable import clickable
from smt.ui.learn import controls
from smt.ui.learn.corpus import Lesson, corpus_sidebar
from smt.ui.learn.em import em_html
from smt.ui.learn.lookup import lookups
from smt.ui.learn.phrases import phrases_html
from smt.ui.markup import plain
from smt.ui.own.models import summary_html

TOPICS = ("Watch EM learn", "From links to phrases", "Look inside the model")


def begin_lesson() -> Lesson:
    lesson = Lesson(*corpus_sidebar(), *controls.controls())
    curve = [step.log_likelihood for step in lesson.steps()]
    with st.sidebar:
        before, now = (f"{curve[lesson.number - n]:z.2f}".replace("-", "−") for n in (1, 0))
        st.markdown(
            f"**Log-likelihood** {before}\u00a0→\u00a0**{now}**",
            help="How likely the corpus's Chinese is, given its English. EM climbs this.",
        )
        likelihood_chart(curve, lesson.number)
    return lesson


def act(action: str) -> None:
    if action == "waited":
        controls.advance()
    else:
        st.session_state["followed_word"] = bytes.fromhex(action).decode()


def show(html: str) -> None:
    wait = controls.wait_ms()
    clickable(f'<div class="learn">{html}</div>', "learn_board", act, wait)


def change_topic() -> None:
    if st.session_state["topic"] == TOPICS[1]:
        controls.skip_if_unstarted()


st.html(ASSETS / "learn.css")
em, phrases, inside = st.tabs(TOPICS, key="topic", on_change=change_topic)
if em.open:
    with em:
        lesson = begin_lesson()
        show(em_html(lesson, st.session_state.get("followed_word", "")))
elif phrases.open:
    with phrases:
        lesson = begin_lesson()
        names = [plain(f"{n}. {' '.join(p.english)}") for n, p in enumerate(lesson.pairs, 1)]
        chosen = st.pills(
            "Pair", names, default=names[0], required=True, label_visibility="collapsed"
        )
        show(phrases_html(lesson, names.index(chosen or names[0])))
else:
    st.html(ASSETS / "own.css")
    st.sidebar.markdown("**Your model**" if state.own_model() else "**The built-in model**")
    st.sidebar.html(summary_html(state.current_model()))
    with inside:
        lookups(state.current_model())

"""Where the probabilities come from: EM on a tiny corpus, and a look inside the real model."""

import streamlit as st

from smt.api import load_model
from smt.display.em import Lesson, extraction_html, iteration_html
from smt.display.lookup import next_words_html, translations_html
from smt.resources import ASSETS
from smt.ui import state
from smt.ui.charts.likelihood import likelihood_chart
from smt.ui.clickable import clickable
from smt.ui.learn import controls
from smt.ui.learn.corpus import corpus_sidebar
from smt.ui.markup import plain
from smt.ui.own.models import summary_html

TOPICS = ("Watch EM learn", "From alignment to phrases", "Look inside the model")
LONGEST_LOOKUP = 100  # characters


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
    clickable(html, "learn_board", act, controls.wait_ms())


def lookups() -> None:
    model = state.current_model()
    left, right = st.columns([5, 6], gap="medium")
    with left:
        english = lookup_box("English word or phrase", "miss", "look_english")
        st.html(translations_html(model, english))
    with right:
        label = "Chinese context. Empty it to begin a sentence; click a word to go on"
        chinese = lookup_box(label, "我們喝", "look_chinese")
        clickable(next_words_html(model, chinese), "next_words", go_on)


def lookup_box(label: str, example: str, key: str) -> str:
    return st.text_input(label, example, max_chars=LONGEST_LOOKUP, key=key, persist_state="session")


def go_on(action: str) -> None:
    text = st.session_state["look_chinese"] + bytes.fromhex(action).decode()
    st.session_state["look_chinese"] = text[-LONGEST_LOOKUP:]


def change_topic() -> None:
    if st.session_state["topic"] == TOPICS[1]:
        controls.skip_if_unstarted()


st.html(ASSETS / "learn.css")
glossary = load_model().glossary  # A visitor's own model may know very few words.
em, phrases, inside = st.tabs(TOPICS, key="topic", on_change=change_topic)
if em.open:
    with em:
        lesson = begin_lesson()
        show(iteration_html(glossary, lesson, st.session_state.get("followed_word", "")))
elif phrases.open:
    with phrases:
        lesson = begin_lesson()
        names = [plain(f"{n}. {' '.join(p.english)}") for n, p in enumerate(lesson.pairs, 1)]
        chosen = st.pills(
            "Pair", names, default=names[0], required=True, label_visibility="collapsed"
        )
        show(extraction_html(glossary, lesson, names.index(chosen or names[0])))
else:
    st.html(ASSETS / "own.css")
    st.sidebar.markdown("**Your model**" if state.own_model() else "**The built-in model**")
    st.sidebar.html(summary_html(state.current_model()))
    with inside:
        lookups()

"""The Tuning topic: its progress while it runs, and then its rounds one by one."""

from typing import get_args, get_type_hints

import streamlit as st

from smt.api import load_model
from smt.display.tuning import main_weights, round_html, weights_html
from smt.jobs.tasks import Task
from smt.jobs.tuning import forget_failure, tuning_task
from smt.training.classroom_tuning import ROUNDS, Tuning, split, translation
from smt.ui import state
from smt.ui.charts.tuning import bleu_chart, weights_chart
from smt.ui.choices import buttons, choose
from smt.ui.learn import sentence
from smt.ui.learn.controls import Stepper
from smt.ui.markup import plain
from smt.ui.view import LearnView

SIZES = get_args(get_type_hints(LearnView)["size"])
REDRAW_EVERY = 0.5  # seconds


def show_tuning() -> None:
    with st.sidebar:
        size = choose(buttons, "Sentences to tune on", "size", {n: str(n) for n in SIZES})
        st.caption(f"{len(split(size)[1])} others are held out.")
        if state.own_model():
            st.caption("This topic uses the built-in model, not yours.")
    task = tuning_task(size)
    if task.error:
        st.error(plain(task.error))
        st.button("Try again", on_click=forget_failure, args=(size,))
    elif task.finished:
        _show_rounds(task.result)
    else:
        _show_progress(task)


@st.fragment(run_every=REDRAW_EVERY)
def _show_progress(task: Task) -> None:
    task.attend()
    if not task.running:
        st.rerun()  # Only a run of the whole page stops the timer.
    tuning = task.progress or Tuning()
    doing = f"Tuning: round {max(1, len(tuning.rounds))} of {ROUNDS}"
    st.progress(tuning.share, "Waiting for another job to end" if task.ahead else doing)
    if tuning.rounds:
        _charts(tuning, len(tuning.rounds) - 1)


def _show_rounds(tuning: Tuning) -> None:
    stepper, model = Stepper("round", range(ROUNDS + 1), default=ROUNDS), load_model()
    detail = state.current(LearnView).detail
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        stepper.controls()
    _charts(tuning, stepper.number)
    sentence.english_box("English. A higher BLEU overall does not make every sentence better")
    english = sentence.english()
    translations = {
        number: translation(model, tuning.rounds[number].weights, english)
        for number in {0, stepper.number}
    }
    stepper.show(round_html(model.glossary, dict(sorted(translations.items()))))
    if detail:
        st.html(weights_html(tuning))


def _charts(tuning: Tuning, number: int) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        bleu_chart(tuning.rounds, number)
    with right:
        weights_chart(tuning.rounds, number, main_weights(tuning))

"""Two topics on the tiny corpus: EM, and phrase extraction."""

import streamlit as st

from smt.api import load_model
from smt.display.em import ITERATIONS, Lesson, extraction_html, iteration_html, links_html
from smt.training.classroom import AVERAGE, Kind
from smt.training.symmetrisation import HEURISTICS
from smt.ui import state
from smt.ui.charts.likelihood import likelihood_chart
from smt.ui.choices import buttons, choose
from smt.ui.export import figure
from smt.ui.learn.controls import Stepper
from smt.ui.learn.corpus import corpus_sidebar
from smt.ui.view import LearnView

KINDS = {"1": Kind.MODEL_1, "2": Kind.MODEL_2, "hmm": Kind.HMM, "3": Kind.MODEL_3}
_STEPS = range(1, ITERATIONS + 1)


def show_em() -> None:
    stepper, view = Stepper("iteration", _STEPS, default=1), state.current(LearnView)
    draw = iteration_html if view.detail else links_html
    # The built-in glossary, since a visitor's own model may know very few words.
    stepper.show(draw(load_model().glossary, _lesson(stepper), view.follow), _follow)


def show_phrases() -> None:
    # After one iteration no alignment is sure, so there would be no phrases to show.
    stepper = Stepper("iteration", _STEPS, default=ITERATIONS)
    lesson = _lesson(stepper)
    pairs = {n: f"Pair {n}: {' '.join(pair.english)}" for n, pair in enumerate(lesson.pairs, 1)}
    ways = {name: name.capitalize() for name in (AVERAGE, *HEURISTICS)}
    with st.container(horizontal=True, gap="medium"):
        way = choose(buttons, "Symmetrise by", "symmetrise", ways, label_visibility="collapsed")
        pair = choose(st.selectbox, "Pair", "pair", pairs, label_visibility="collapsed")
    detail = state.current(LearnView).detail
    stepper.show(extraction_html(load_model().glossary, lesson, pair - 1, way, detail))


def _lesson(stepper: Stepper) -> Lesson:
    pairs, use_null = corpus_sidebar()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        names = {key: kind.value for key, kind in KINDS.items()}
        key = choose(buttons, "Alignment model", "aligner", names, label_visibility="collapsed")
        stepper.controls()
    lesson = Lesson(pairs, use_null, KINDS[key], stepper.number)
    curve = [step.log_likelihood for step in lesson.steps()]
    with st.sidebar, figure("likelihood"):
        before, now = (f"{curve[lesson.number - n]:z.2f}".replace("-", "−") for n in (1, 0))
        st.markdown(
            f"**Log-likelihood** {before}\u00a0→\u00a0**{now}**",
            help="How likely the corpus's Chinese is, given its English. EM climbs this.",
        )
        likelihood_chart(curve, lesson.number)
    return lesson


def _follow(action: str) -> None:
    state.change(LearnView, follow=bytes.fromhex(action).decode())

"""Training in a process of its own, so that other visitors' pages stay quick."""

import streamlit as st

from smt.corpus.pairs import Corpus
from smt.corpus.usage import UsageText
from smt.errors import InputError
from smt.jobs.task import Task
from smt.jobs.training import train_upload
from smt.model.model import Model
from smt.ui.markup import plain
from smt.ui.own import inputs, models

_REDRAW_EVERY = 0.3  # seconds


def training() -> None:
    _collect()
    corpus, usage = inputs.corpus(), inputs.usage()
    running = st.session_state.get("training")
    if running:
        _progress(running[0])
        return
    st.button(
        "Train again" if models.kept() else "Train",
        key="train",
        type="primary",
        icon=":material/model_training:",
        disabled=not isinstance(corpus, Corpus) or isinstance(usage, InputError),
        on_click=_start,
        args=(corpus, usage),
    )
    if problem := st.session_state.pop("training_problem", None):
        st.error(plain(problem))


def _start(corpus: Corpus, usage: UsageText | None) -> None:
    if "training" not in st.session_state:
        task = Task(train_upload, corpus, usage)
        st.session_state["training"] = task, corpus.pairs[0].english


def _collect() -> None:
    """Take up a finished training's model. One that was cancelled or failed changes nothing."""
    task, example = st.session_state.get("training", (None, ""))
    if task and task.done:
        del st.session_state["training"]
        st.session_state["training_problem"] = task.error
        if task.result and not task.cancelled:
            models.keep(Model.from_bytes(task.result, "Your model"), example, models.ON_TOP)


@st.fragment(run_every=_REDRAW_EVERY)
def _progress(task: Task) -> None:
    if task.done:
        st.rerun()
    waiting = "Waiting for another visitor's training" if task.waiting else "Starting"
    stage, share = task.progress or (waiting, 0.0)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.progress(share, plain(stage))
        st.button("Cancel", on_click=task.cancel, icon=":material/stop:")

"""Training in a process of its own, so that other visitors' pages stay quick."""

import streamlit as st

from smt.corpus.pairs import Corpus
from smt.corpus.usage import UsageText
from smt.display.numbers import counted
from smt.errors import InputError
from smt.jobs.process import Task
from smt.jobs.training import checked_size, train_upload
from smt.model.model import Model
from smt.ui.markup import plain
from smt.ui.own import inputs, models
from smt.ui.own.allowance import account

_REDRAW_EVERY = 0.3  # seconds
_MEMORY_A_BYTE = 40  # what a model takes, for each byte of the text that it learnt from


def training() -> None:
    _collect()
    corpus, usage = inputs.corpus(), inputs.usage()
    running = st.session_state.get("training")
    if running:
        _follow(running[0])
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
    if "training" in st.session_state:
        return
    try:
        account().hold("training", _MEMORY_A_BYTE * checked_size(corpus, usage))
    except InputError as error:
        st.session_state["training_problem"] = str(error)
    else:
        st.session_state["training"] = Task(train_upload, corpus, usage), corpus.pairs[0].english


def _collect() -> None:
    """Take up a finished training's model. One that was cancelled or failed changes nothing."""
    task, example = st.session_state.get("training", (None, ""))
    if task and task.done:
        del st.session_state["training"]
        st.session_state["training_problem"] = task.error
        if task.result and not task.cancelled:
            models.keep(Model.from_bytes(task.result, "Your model"), example, models.ON_TOP)
            account().rename("training", "model")
        account().hold("training", 0)


def _follow(task: Task) -> None:
    # A whole class may be in the queue, and those far back have little to see.
    pause = _REDRAW_EVERY * (1 + min(task.ahead, 5))

    @st.fragment(run_every=pause)
    def redraw() -> None:
        if task.done:
            st.rerun()
        waiting = f"Waiting for {counted(task.ahead, 'training')} ahead of yours"
        stage, share = task.progress or (waiting if task.ahead else "Starting", 0.0)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.progress(share, plain(stage))
            st.button("Cancel", on_click=task.cancel, icon=":material/stop:")

    redraw()

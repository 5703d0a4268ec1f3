"""Training in a process of its own, so that other pages stay quick, and trying the result."""

import streamlit as st

from smt.api import load_model
from smt.corpus.pairs import Corpus, UsageText
from smt.display.numbers import counted
from smt.display.templating import macros
from smt.display.words import chinese_html
from smt.errors import InputError
from smt.jobs.tasks import Task
from smt.jobs.training import checked_size, train_upload
from smt.model.model import Model
from smt.settings import MAX_CHARACTERS, Settings
from smt.training.train import left_out
from smt.ui import answers, state
from smt.ui.markup import plain
from smt.ui.own import models
from smt.ui.own.allowance import account
from smt.ui.own.inputs import Pairs, Usage
from smt.ui.visitors import visitor

_REDRAW_EVERY = 0.3  # seconds
_MEMORY_A_BYTE = 40  # what a model takes, for each byte of the text that it learnt from


def training(corpus: Pairs, usage: Usage) -> None:
    _collect()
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


def await_training() -> None:
    """For the other pages: take up the model as soon as it is ready, and say so."""
    task, _ = st.session_state["training"]
    _collect()
    if "training" in st.session_state:
        _watch(task)
    elif task.error:
        st.toast(f"Your training failed. {plain(task.error)}", duration="long")
    elif not task.cancelled:
        st.toast("Your model is ready, and this page now uses it.", duration="long")


@st.fragment(run_every=1)
def _watch(task: Task) -> None:
    _keep_going(task)


def _keep_going(task: Task) -> None:
    task.attend()  # It rests while its visitor is away.
    if not task.running:
        st.rerun()


def _start(corpus: Corpus, usage: UsageText | None) -> None:
    if "training" in st.session_state:
        return
    try:
        account().hold("training", _MEMORY_A_BYTE * checked_size(corpus, usage))
    except InputError as error:
        st.session_state["training_problem"] = str(error)
    else:
        task = Task(train_upload, corpus, usage)
        visitor().work.add(task)
        st.session_state["training"] = task, corpus.pairs[0].english


def _collect() -> None:
    """Take up a finished training's model. One that was cancelled or failed changes nothing."""
    task, example = st.session_state.get("training", (None, ""))
    if task and not task.running:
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
        _keep_going(task)
        waiting = f"Waiting for {counted(task.ahead, 'training')} ahead of yours"
        stage, share = task.progress or (waiting if task.ahead else "Starting", 0.0)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.progress(share, plain(stage))
            st.button("Cancel", on_click=task.cancel, icon=":material/stop:")

    redraw()


def trial(own: models.Kept) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="own_trial"):
        text = st.text_input(
            "Your model is ready. Try it, best on a sentence that it has not seen",
            own.example[:MAX_CHARACTERS],
            max_chars=MAX_CHARACTERS,
        )
        if st.button("See every step", icon=":material/translate:"):
            state.open_translation(text, Settings())
    ways = {models.BUILT_IN: load_model(), **own.ways}
    outputs = {
        name: chinese_html(
            model.glossary, answers.translation(model, text, Settings(), slot=name).text
        )
        for name, model in ways.items()
    }
    st.html(macros("own.html").trial(outputs, models.in_use()))
    for sentence in left_out(own.ways[models.ON_TOP]):
        st.warning(plain(sentence), icon=":material/rule:")

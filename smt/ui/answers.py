"""Getting a page's answers from the model without holding up other visitors.

All pages share one interpreter, so only a quick search is done in it. The rest goes to a worker.
"""

from collections.abc import Callable, Hashable

import streamlit as st

from smt.jobs.questions import ask
from smt.methods import METHODS, run
from smt.model.model import Model
from smt.result import Trace
from smt.settings import Settings
from smt.ui import state

QUICK_UP_TO = 400  # characters, at the default stack size
LOOK_EVERY = 0.1  # seconds


def is_quick(text: str, settings: Settings) -> bool:
    method = METHODS[settings.method]
    if method.syntax or method.uses_the_network:  # The server need not even load these.
        return False
    width = settings.stack_size / Settings.stack_size if "stack_size" in method.controls else 1
    return len(text) * width <= QUICK_UP_TO


def answer[Answer](
    function: Callable[..., Answer],
    model: Model,
    *arguments: Hashable,
    quick: bool = False,
    slot: str = "",
) -> Answer:
    """`function(model, *arguments)`. The visitor's last answer in each slot is remembered."""
    work: Callable[..., Answer] = _here if quick else _from_worker
    return state.remembered(work, function, model, *arguments, slot=(function, slot))


def translation(
    model: Model, text: str, settings: Settings, record: bool = False, slot: str = ""
) -> Trace:
    quick = is_quick(text, settings)
    return answer(run, model, text, settings, record, quick=quick, slot=slot or settings.method)


def _here[Answer](function: Callable[..., Answer], *arguments: object) -> Answer:
    return function(*arguments)


def _from_worker[Answer](
    function: Callable[..., Answer], model: Model, *arguments: Hashable
) -> Answer:
    question = ask(function, model, *arguments)
    while question.running:
        question.attend(LOOK_EVERY)
        # Any use of the state lets Streamlit end this run, if the visitor has moved on or left.
        st.session_state.get("page")
    return question.answer()

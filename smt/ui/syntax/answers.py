"""What the page asks of the model. Parsing is slow beside a click, so recent answers are kept."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from smt.methods import run
from smt.model.model import Model
from smt.result import Trace
from smt.settings import Settings
from smt.syntax.derivations import Parse
from smt.syntax.tables import syntax_of
from smt.ui import state

Answer = TypeVar("Answer")
KEPT = 200  # for each model, and shared by all its visitors
TREES_SHOWN = 4


def traced(text: str, method: str) -> Trace:
    return _ask(run, text, Settings(method))


def parsed(words: tuple[str, ...]) -> tuple[list[Parse], float]:
    """The best few trees, and the log-probability of the sentence."""
    return _ask(_parse, words)


def _parse(model: Model, words: tuple[str, ...]) -> tuple[list[Parse], float]:
    parser = syntax_of(model).parser
    return parser.parse(words, TREES_SHOWN), parser.log_probability(words)


def _ask(question: Callable[..., Answer], *arguments: Any) -> Answer:
    return state.current_model().cached(_memory)()(question, *arguments)


def _memory(model: Model) -> Callable[..., Any]:
    return lru_cache(KEPT)(lambda question, *arguments: question(model, *arguments))

"""A template becomes a lesson plan, unless one of its conclusions no longer holds.

A line of a template that begins with % is a Jinja2 statement. `holds` states a conclusion beside
the words that draw it, and `example` picks a sentence that shows something: see examples.py.
"""

from functools import partial
from math import factorial
from pathlib import Path
from typing import Any
from urllib.parse import quote_plus

from jinja2 import FileSystemLoader

from benchmarks.lessons.evidence import Evidence
from benchmarks.lessons.examples import first_example
from smt.display.em import ITERATIONS, Lesson
from smt.display.lab import number
from smt.display.templating import environment
from smt.errors import InputError
from smt.evaluation.metrics import worked_bleu
from smt.methods import METHODS
from smt.model.queries import translations
from smt.result import text_of
from smt.settings import Settings
from smt.syntax.head_model import Expectations
from smt.syntax.tables import syntax_of
from smt.training.classroom import Kind, agreement, phrase_pairs, read_typed, sides
from smt.training.classroom_tuning import split, watch_tuning
from smt.ui.learn.corpus import CORPORA

DOCS = Path(__file__).parents[2] / "docs"
PLANS = ("lesson.md", "lesson-2.md", "lesson-3.md", "lesson-4.md")
APP = "http://127.0.0.1:8501"

_templates = environment.overlay(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=False,  # They are Markdown, and hold no user's text.
    extensions=["jinja2.ext.do"],
    line_statement_prefix="%",
    keep_trailing_newline=True,
)


def write_plan(name: str, evidence: Evidence) -> str:
    model, false = evidence.model, []

    def holds(conclusion: str, is_true: bool) -> None:
        if not is_true:
            false.append(conclusion)

    plan = _templates.get_template(name).render(
        name=name,
        holds=holds,
        example=partial(first_example, evidence),
        evidence=evidence,
        trace=evidence.trace,
        compare=evidence.compare,
        bleu=evidence.bleu,
        glosses=evidence.glosses,
        translations=partial(translations, model),
        expectations=lambda verb: Expectations(syntax_of(model).heads, verb),
        tuning=lambda size: watch_tuning(model, *split(size), report=lambda _: None),
        link=link,
        learnt=learnt,
        extracted=extracted,
        factorial=factorial,
        number=number,
        text_of=text_of,
        worked_bleu=worked_bleu,
        METHODS=METHODS,
        Settings=Settings,
    )
    if false:
        raise InputError(f"These conclusions no longer hold: {'; '.join(false)}.")
    return plan


def link(page: str = "", **parameters: Any) -> str:
    """An address in the app. Its Chinese is left readable."""

    def quoted(value: object) -> str:
        return "".join(quote_plus(c) if c.isascii() else c for c in str(value))

    query = "&".join(f"{name}={quoted(value)}" for name, value in parameters.items())
    return f"{APP}/{page}?{query}"


def learnt(corpus: str, iteration: int, chinese: str, english: str, kind: str = "Model 1") -> float:
    """t(chinese | english) on one of the Learn page's tiny corpora, without NULL."""
    lesson = Lesson(read_typed(CORPORA[corpus]), False, Kind(kind), iteration)
    sources, targets = (list(side.vocabulary) for side in sides(lesson.pairs))
    return float(lesson.step().table[targets.index(chinese), sources.index(english)])


def extracted(corpus: str, pair: int, way: str) -> dict[str, int]:
    """How many alignment points a symmetrisation keeps, and how many phrase pairs follow."""
    lesson = Lesson(read_typed(CORPORA[corpus]), False, Kind.MODEL_1, ITERATIONS)
    kept = agreement(lesson.pairs, pair - 1, lesson.step(), lesson.step(reverse=True), way=way).kept
    return {"points": int(kept.sum()), "phrases": len(phrase_pairs(kept))}

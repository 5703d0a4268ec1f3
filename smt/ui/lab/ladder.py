"""Every method on these sentences, beside the figures for the public test sets."""

from itertools import chain
from typing import Any

import streamlit as st

from smt.display.numbers import counted
from smt.evaluation.bootstrap import MIN_SENTENCES, Estimate, estimate
from smt.evaluation.outcomes import counts_of
from smt.evaluation.sentences import Sentence, published, published_scores
from smt.methods import DRAFT_METHODS, FROM_CHINESE, TREE_METHODS
from smt.settings import Settings
from smt.syntax.tables import has_syntax
from smt.ui import state
from smt.ui.charts.method_ladder import method_ladder
from smt.ui.lab import live
from smt.ui.lab.sources import Source
from smt.ui.markup import plain

MOST_WORDS_PARSED = 5_000  # Past this, the methods that parse would keep the others waiting.
_MOSES = (
    " Moses, the classic phrase-based toolkit, was trained on Tatoeba's pairs alone, and run on "
    "the public sets only."
)


def show_ladder(source: Source, metric: str, into_english: bool) -> None:
    scored = [sentence for sentence in source.sentences if sentence.reference]
    methods, sets, note = _plan(scored, into_english)
    job = live.job_for("ladder", [Settings(method) for method in methods], scored)
    public = [{n: Estimate(*s[metric]) for n, s in one["systems"].items()} for one in sets]
    titles = [(source.name, len(scored)), *((one["name"], one["sentences"]) for one in sets)]
    systems = list(dict.fromkeys(chain(methods, *public)))

    def show() -> None:
        with st.container():  # It keeps the charts in one place in the page when the bar goes.
            live.progress(job, "ladder")
        own = {one.method: estimate(counts_of(run))[metric] for one, run in job.runs.items()}
        if len(scored) < MIN_SENTENCES:
            own = {method: Estimate(*[one.value] * 3) for method, one in own.items()}
        panels = [own, *public]
        top = max((one.high for panel in panels for one in panel.values()), default=0)
        for at, column in enumerate(st.columns(len(panels))):
            name, size = titles[at]
            with column:
                st.markdown(f"**{plain(name)}** · {counted(size, 'sentence')}")
                missing = [one for one in systems if one not in (methods, *public)[at]]
                method_ladder(panels[at], systems, top, missing)

    live.follow(job, show)
    whose = " They are the built-in model's, not your own." if state.own_model() else ""
    st.caption(
        "Every method at its default settings, with 95% intervals. A public set has people's "
        f"translations as references, and was scored beforehand.{whose}{note}"
    )


def _plan(scored: list[Sentence], into_english: bool) -> tuple[tuple[str, ...], list[Any], str]:
    """The methods to run, the public sets to show beside them, and a note on both."""
    sets = published()["sets"]
    if into_english:
        tatoeba = sets["tatoeba"] | {"systems": published_scores(FROM_CHINESE[0])}
        return FROM_CHINESE[::-1], [tatoeba], " English is scored in lower case."
    left_out = ""
    if not has_syntax(state.current_model()):
        left_out = " Your model has no parser, so it cannot run the two methods that parse."
    elif sum(sentence.words for sentence in scored) > MOST_WORDS_PARSED:
        left_out = (
            f" Past {MOST_WORDS_PARSED:,} words, the two methods that parse run only as a side."
        )
    return (
        DRAFT_METHODS if left_out else DRAFT_METHODS + TREE_METHODS,
        list(sets.values()),
        _MOSES + left_out,
    )

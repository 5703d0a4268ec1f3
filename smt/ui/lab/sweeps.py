"""Explore's map of both probabilities, and its curve for any one parameter."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from smt.evaluation import metrics
from smt.evaluation.outcomes import MEASURES
from smt.evaluation.spreadsheet import sweep_csv
from smt.evaluation.sweep import CHANCES, WEIGHT, Cell, Point, Sweep, chances, weights_around
from smt.methods import default_weights
from smt.settings import Settings
from smt.ui import state
from smt.ui.charts.parameter_curve import parameter_curve
from smt.ui.charts.parameter_map import parameter_map
from smt.ui.charts.wording import parameter_name
from smt.ui.choices import choose
from smt.ui.lab import live
from smt.ui.lab.findings import finding, finding_html
from smt.ui.lab.sources import Source
from smt.ui.markup import plain

Chart = Callable[[Sweep, list[Cell], str], Point | None]  # returns the point that was clicked


def show_map(settings: Settings, source: Source, toolbar: DeltaGenerator) -> None:
    with toolbar:
        measure, seeds = _measure(source), _seeds()
        sizes = {n: f"{n} × {n}" for n in (3, 5, 11)}
        size = choose(st.selectbox, "Cells", "cells", sizes)
    sweep = Sweep(settings, dict.fromkeys(CHANCES, chances(size)), seeds)
    hint = (
        "Mean of the seeds ± their standard deviation; darker is higher. Click a cell to open it."
    )
    _show("map", sweep, source, measure, parameter_map, hint)


def show_curve(settings: Settings, source: Source, toolbar: DeltaGenerator) -> None:
    tuned = default_weights(state.current_model(), settings.method)
    with toolbar:
        names = {name: parameter_name(name) for name in (*CHANCES, *(t + WEIGHT for t in tuned))}
        parameter = choose(st.selectbox, "Parameter", "parameter", names)
        measure, seeds = _measure(source), _seeds()
    hint = "Small dots are seeds; the line is their mean. Click a point to open that setting."
    if parameter in CHANCES:
        values, now = chances(11), getattr(settings, parameter)
    else:
        term = parameter.removesuffix(WEIGHT)
        values, now = weights_around(tuned[term]), dict(settings.weights).get(term, tuned[term])
        if measure == "score":
            hint += " A weight changes the scoring itself, so a higher score is no better here."
    sweep = Sweep(settings, {parameter: values}, seeds)
    _show("curve", sweep, source, measure, partial(parameter_curve, now=now), hint)


def _measures(source: Source) -> list[str]:
    return [name for name in MEASURES if source.has_references or name not in metrics.LABELS]


def _measure(source: Source) -> str:
    options = {name: MEASURES[name] for name in _measures(source)}
    default = "bleu" if source.has_references and len(source.sentences) > 1 else "score"
    return choose(st.selectbox, "Measure", "measure", options, default, help=_HELP)


def _seeds() -> int:
    return choose(st.selectbox, "Seeds", "seeds", {n: str(n) for n in (1, 3, 5, 10)})


def _show(slot: str, sweep: Sweep, source: Source, measure: str, chart: Chart, hint: str) -> None:
    job = live.job_for(slot, sweep.plan, source.sentences)

    def show() -> None:
        left, right = st.columns([2, 1], gap="medium")
        with left:
            st.markdown(f"**{MEASURES[measure]}** · {plain(source.description)}")
            clicked = chart(sweep, sweep.cells(job.runs, measure), measure)
            st.caption(hint)
        if clicked:
            state.open_translation(state.current_view().text, sweep.at(clicked))
        with right:
            if live.progress(job, slot):
                for parameter in sweep.parameters:
                    effect = sweep.effect(job.runs, measure, parameter)
                    found = finding(effect, parameter, measure, sweep.base, len(source.sentences))
                    st.html(finding_html(parameter_name(parameter), found))
            if job.runs and not job.running:
                csv = partial(sweep_csv, sweep, job.runs, _measures(source), source.name)
                live.download(csv, f"{slot}.csv")

    live.follow(job, show)


_HELP = """
- **Model score**: what the search climbs, as a mean for a sentence.
- **Accuracy**, **BLEU**, **chrF**: likeness to the references, from 0 to 100. They need references.
- **Output length**: characters in a translation.
- **Passes to converge**: passes up to the last that raised the score.
"""

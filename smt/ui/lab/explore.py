"""Explore's views: a map of two parameters, a curve for one, and one sentence with many seeds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from smt.display.lab import (
    describe,
    finding,
    finding_html,
    parameter_name,
    reached_html,
    seed_finding,
)
from smt.display.numbers import counted
from smt.display.words import chinese_html
from smt.evaluation import metrics
from smt.evaluation.outcomes import MEASURES, Runs
from smt.evaluation.spreadsheet import sweep_csv
from smt.evaluation.sweep import (
    Cell,
    Point,
    Sweep,
    changes_scoring,
    distinct_outputs,
    parameters_for,
    value_of,
    values_of,
)
from smt.methods import METHODS
from smt.settings import Settings
from smt.ui import state
from smt.ui.charts.explore import COLOURS, parameter_curve, parameter_map, seed_climbs
from smt.ui.choices import choose
from smt.ui.export import figure
from smt.ui.lab import live
from smt.ui.lab.sources import Source
from smt.ui.markup import plain

CURVE_POINTS = 11
type Chart = Callable[[Sweep, list[Cell], str], Point | None]  # returns the point that was clicked
_HELP = """
- **Model score**: what the search climbs, as a mean for a sentence.
- **Accuracy**, **BLEU**, **chrF**: likeness to the references, from 0 to 100. They need references.
- **Output length**: characters in a translation.
- **Passes to converge**: passes up to the last that raised the score.
"""


def show_map(settings: Settings, source: Source, toolbar: DeltaGenerator) -> None:
    names = _parameters(settings, least=2)
    with st.container(horizontal=True):
        x = choose(st.selectbox, "Across", "x", names)
        others = {name: names[name] for name in names if name != x}
        y = choose(st.selectbox, "Up", "y", others)
        size = choose(st.selectbox, "Cells", "cells", {n: f"{n} × {n}" for n in (3, 5, 11)})
    sweep, measure = _sweep(settings, [x, y], size, source, toolbar)
    hint = "Darker is higher. Click a cell to open it."
    if sweep.seeds > 1:
        hint = f"Mean of the seeds ± their standard deviation. {hint}"
    _show("map", sweep, source, measure, parameter_map, hint)


def show_curve(settings: Settings, source: Source, toolbar: DeltaGenerator) -> None:
    names = _parameters(settings, least=1)
    with toolbar:
        parameter = choose(st.selectbox, "Parameter", "parameter", names)
    sweep, measure = _sweep(settings, [parameter], CURVE_POINTS, source, toolbar)
    hint = "Click a point to open that setting."
    if sweep.seeds > 1:
        hint = f"Small dots are seeds; the line is their mean. {hint}"
    now = value_of(parameter, state.current_model(), settings)
    _show("curve", sweep, source, measure, partial(parameter_curve, now=now), hint)


def _parameters(settings: Settings, least: int) -> dict[str, str]:
    """The page ends here if there are too few."""
    parameters = parameters_for(settings)
    if len(parameters) < least:
        has = "only one parameter" if parameters else "no parameter"
        st.info(f"{describe(settings)} has {has} to vary. Choose another method in the sidebar.")
        st.stop()
    return {parameter: parameter_name(parameter) for parameter in parameters}


def _sweep(
    settings: Settings, parameters: list[str], size: int, source: Source, toolbar: DeltaGenerator
) -> tuple[Sweep, str]:
    """What to run, and what to measure of it."""
    model, seeds = state.current_model(), 1
    if any(map(changes_scoring, parameters)):
        default = "bleu" if source.has_references else "length"
    else:
        default = "bleu" if source.has_references and len(source.sentences) > 1 else "score"
    with toolbar:
        options = {name: MEASURES[name] for name in _measures(source, settings)}
        measure = choose(st.selectbox, "Measure", "measure", options, default, help=_HELP)
        if "seed" in METHODS[settings.method].controls:
            seeds = choose(st.selectbox, "Seeds", "seeds", {n: str(n) for n in (1, 3, 5, 10)})
    values = {one: values_of(one, model, settings.method, size) for one in parameters}
    return Sweep(settings, values, seeds), measure


def _measures(source: Source, settings: Settings) -> list[str]:
    names = [name for name in MEASURES if source.has_references or name not in metrics.LABELS]
    if not METHODS[settings.method].moves:
        names.remove("passes")
    return names


def _show(slot: str, sweep: Sweep, source: Source, measure: str, chart: Chart, hint: str) -> None:
    job = live.job_for(slot, sweep.plan, source.sentences)
    if measure == "score" and any(map(changes_scoring, sweep.parameters)):
        hint += (
            " Fluency and weights change the scoring itself, so here a higher score is no better."
        )

    def show() -> None:
        left, right = st.columns([2, 1], gap="medium")
        with left:
            with figure(slot):
                st.markdown(f"**{MEASURES[measure]}** · {plain(source.description)}")
                clicked = chart(sweep, sweep.cells(job.runs, measure), measure)
            st.caption(hint)
        if clicked:
            state.open_translation(state.current_view().text, sweep.at(clicked))
        with right:
            if live.progress(job, slot):
                for parameter in sweep.parameters:
                    effect = sweep.effect(job.runs, measure, parameter)
                    found = finding(effect, measure, len(source.sentences))
                    st.html(finding_html(parameter_name(parameter), found))
            if job.runs and not job.running:
                csv = partial(
                    sweep_csv, sweep, job.runs, _measures(source, sweep.base), source.name
                )
                live.download(csv, f"{slot}.csv")

    live.follow(job, show)


def show_seeds(settings: Settings, source: Source, toolbar: DeltaGenerator) -> None:
    method = METHODS[settings.method]
    if "seed" not in method.controls:
        st.info(f"{method.label} leaves nothing to chance. Choose another method in the sidebar.")
        return
    with toolbar:
        count = choose(st.selectbox, "Seeds", "runs", {n: str(n) for n in (10, 20, 50, 100)})
    plan = [replace(settings, seed=settings.seed + offset) for offset in range(count)]
    job = live.job_for("seeds", plan, source.sentences)

    def show() -> None:
        finished, runs = live.progress(job, "seeds"), job.runs
        if runs:
            outputs = [distinct_outputs(runs, at) for at in range(len(source.sentences))]
            at = _pick(source, outputs) if len(outputs) > 1 and not job.running else 0
            _show_sentence(source.sentences[at].english, runs, at, outputs[at], finished)

    live.follow(job, show)


def _pick(source: Source, outputs: list[list[list[Settings]]]) -> int:
    order = sorted(range(len(outputs)), key=lambda at: -len(outputs[at]))
    varying = sum(len(groups) > 1 for groups in outputs)
    label = f"The seed changes {varying:,} of these {len(outputs):,} translations"
    options = {
        at + 1: f"{counted(len(outputs[at]), 'output')}: {source.sentences[at].english}"
        for at in order
    }
    state.follow_url()  # Only this fragment may be running.
    return choose(st.selectbox, label, "pick", options) - 1


def _show_sentence(
    english: str, runs: Runs, at: int, outputs: list[list[Settings]], finished: bool
) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        chart = figure("seeds")
        chart.markdown(f"**Model score by pass** · a line for each of {counted(len(runs), 'seed')}")
        closer = st.toggle("Leave out the first draft, to see the passes closer")
        climbs = [
            (_name(rank), settings.seed, runs[settings][at].climb)
            for rank, group in enumerate(outputs)
            for settings in group
        ]
        with chart:
            seed_climbs(climbs, first_pass=int(closer))
    glossary = state.current_model().glossary
    with right:
        if finished:
            st.html(finding_html("The seed", seed_finding(len(outputs), len(runs))))
        for rank, group in enumerate(outputs):
            outcome, colour = runs[group[0]][at], COLOURS[rank % len(COLOURS)]
            with st.container(border=True, gap="xsmall"):
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.html(reached_html(_name(rank), colour, outcome, len(group), len(runs)))
                    if st.button(f"Open seed {group[0].seed}", key=f"seed_{rank}", size="small"):
                        state.open_translation(english, group[0])
                st.html(chinese_html(glossary, outcome.text, small=True))


def _name(rank: int) -> str:
    letter, turn = ascii_uppercase[rank % 26], rank // 26
    return f"{letter}{turn or ''}"

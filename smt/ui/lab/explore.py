"""Explore's views: a map of two parameters, a curve for one, and one sentence with many seeds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from smt.display.lab import finding, finding_html, parameter_name, reached_html, seed_finding
from smt.display.numbers import counted
from smt.display.words import chinese_html
from smt.evaluation import metrics
from smt.evaluation.outcomes import MEASURES, Runs
from smt.evaluation.spreadsheet import sweep_csv
from smt.evaluation.sweep import (
    CHANCES,
    WEIGHT,
    Cell,
    Point,
    Sweep,
    chances,
    distinct_outputs,
    weights_around,
)
from smt.methods import default_weights
from smt.settings import Settings
from smt.ui import state
from smt.ui.charts.explore import COLOURS, parameter_curve, parameter_map, seed_climbs
from smt.ui.choices import choose
from smt.ui.lab import live
from smt.ui.lab.sources import Source
from smt.ui.markup import plain

Chart = Callable[[Sweep, list[Cell], str], Point | None]  # returns the point that was clicked
_HELP = """
- **Model score**: what the search climbs, as a mean for a sentence.
- **Accuracy**, **BLEU**, **chrF**: likeness to the references, from 0 to 100. They need references.
- **Output length**: characters in a translation.
- **Passes to converge**: passes up to the last that raised the score.
"""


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


def show_seeds(settings: Settings, source: Source, toolbar: DeltaGenerator) -> None:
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
    return st.selectbox(
        f"The seed changes {varying:,} of these {len(outputs):,} translations",
        order,
        format_func=lambda at: (
            f"{counted(len(outputs[at]), 'output')}: {source.sentences[at].english}"
        ),
    )


def _show_sentence(
    english: str, runs: Runs, at: int, outputs: list[list[Settings]], finished: bool
) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown(f"**Model score by pass** · a line for each of {counted(len(runs), 'seed')}")
        chart = st.container()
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

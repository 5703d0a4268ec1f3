"""Explore's view of luck: one sentence with many seeds, how each climbed, and where it ended."""

from dataclasses import replace
from string import ascii_uppercase

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from smt.display.numbers import counted
from smt.display.words import chinese_html
from smt.evaluation.outcomes import Runs
from smt.evaluation.sweep import distinct_outputs
from smt.settings import Settings
from smt.ui import state
from smt.ui.charts.seed_climbs import COLOURS, seed_climbs
from smt.ui.charts.wording import number
from smt.ui.choices import choose
from smt.ui.lab import live
from smt.ui.lab.findings import Finding, finding_html
from smt.ui.lab.sources import Source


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
            st.html(finding_html("The seed", _finding(outputs, len(runs))))
        for rank, group in enumerate(outputs):
            outcome, colour = runs[group[0]][at], COLOURS[rank % len(COLOURS)]
            with st.container(border=True, gap="xsmall"):
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.html(
                        f'<div class="reached" style="--colour: {colour}; '
                        f'--share: {len(group) / len(runs):.0%}"><b class="tag">{_name(rank)}</b>'
                        f'<span class="share"></span><b>{len(group)} of {len(runs)}</b>'
                        f"<span>score {number(outcome.score, 'score')}</span></div>"
                    )
                    if st.button(f"Open seed {group[0].seed}", key=f"seed_{rank}", size="small"):
                        state.open_translation(english, group[0])
                st.html(chinese_html(glossary, outcome.text, small=True))


def _name(rank: int) -> str:
    letter, turn = ascii_uppercase[rank % 26], rank // 26
    return f"{letter}{turn or ''}"


def _finding(outputs: list[list[Settings]], seeds: int) -> Finding:
    if len(outputs) > 1:
        reason = "Other offers lead the climb up other hills."
        return Finding("real", f"{len(outputs)} different outputs", reason)
    return Finding("nothing", "Does nothing here", f"All {seeds} seeds reach the same output.")

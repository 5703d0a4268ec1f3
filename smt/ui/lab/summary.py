"""The head of the Compare page: who won, and a card for each metric."""

from html import escape

import streamlit as st

from smt.evaluation.bootstrap import MIN_SENTENCES, Estimate
from smt.evaluation.comparison import SIDES, Comparison, Result
from smt.evaluation.metrics import LABELS
from smt.evaluation.outcomes import MEASURES, measure_run
from smt.jobs.translations import Job
from smt.ui.charts.wording import number
from smt.ui.lab.sides import Sides
from smt.ui.lab.sources import Source

_MEANINGS = {
    "accuracy": "words in the reference's position",
    "bleu": "runs of 1 to 4 characters",
    "chrf": "runs of 1 to 6, chiefly recall",
}
_MEANINGS_IN_ENGLISH = _MEANINGS | {
    "bleu": "runs of 1 to 4 words",
    "chrf": "runs of 1 to 6 letters",
}


def compared(job: Job) -> Comparison:
    """A finished job's comparison. It is kept, so that its intervals are resampled only once."""
    if st.session_state.get("compared", (None,))[0] is not job:
        runs = (job.runs[settings] for settings in job.plan)
        st.session_state["compared"] = job, Comparison.of(job.sentences, *runs)
    return st.session_state["compared"][1]


def tag(side: int) -> str:
    return f'<b class="tag {SIDES[side].lower()}">{SIDES[side]}</b>'


def show_summary(comparison: Comparison, sides: Sides, source: Source) -> None:
    changed = sum(row.differs for row in comparison.rows)
    direction = ", from Chinese to English" * sides.into_english
    about = f"{source.description}{direction}; the sides differ on {changed:,}. "
    if comparison.has_intervals:
        about += "In brackets, 95% intervals by paired bootstrap."
    elif comparison.scored:
        about += f"Intervals need at least {MIN_SENTENCES} references."
    else:
        about += "Accuracy, BLEU and chrF need references."
    if comparison.scored:
        meanings = _MEANINGS_IN_ENGLISH if sides.into_english else _MEANINGS
        cards = [
            _metric(metric, meanings[metric], result, comparison.has_intervals)
            for metric, result in comparison.results.items()
        ]
    else:
        measures = ["score"] * sides.share_a_score + ["length", "passes"]
        cards = [_mean(measure, comparison) for measure in measures]
    st.html(
        f'<div class="headline">{_headline(comparison, sides, changed)}</div>'
        f'<p class="about">{escape(about)}</p><div class="cards">{"".join(cards)}</div>'
    )


def _headline(comparison: Comparison, sides: Sides, changed: int) -> str:
    a, b = (f"{tag(side)} {escape(name)}" for side, name in enumerate(sides.names))
    if not changed:
        return f"{a} and {b} give the same translations"
    if not comparison.has_intervals:
        return f"{a} against {b}"
    lead = comparison.results["bleu"].lead
    if not lead.excludes_zero:
        return f"{a} and {b} are too close to call by BLEU"
    winner, loser = (b, a) if lead.value > 0 else (a, b)
    return f"{winner} beats {loser} by {number(abs(lead.value), 'bleu')} BLEU"


def _metric(metric: str, meaning: str, result: Result, intervals: bool) -> str:
    def figure(estimate: Estimate, sign: str = "") -> str:
        value, low, high = (number(part, metric, sign) for part in estimate)
        return f"<b>{value}</b><span>{f'({low} to {high})' * intervals}</span>"

    lead, verdict = result.lead, ""
    if intervals and any(lead):
        verdict = f"{SIDES[lead.value > 0]} is better" if lead.excludes_zero else "could be chance"
    rows = [tag(0) + figure(result.a), tag(1) + figure(result.b), _LEAD + figure(lead, "+")]
    return _card(LABELS[metric], meaning, rows, verdict)


def _mean(measure: str, comparison: Comparison) -> str:
    runs = zip(*(row.outcomes for row in comparison.rows), strict=True)
    a, b = (measure_run(run, measure) for run in runs)
    figures = number(a, measure), number(b, measure), number(b - a, measure, "+")
    rows = [
        f"{name}<b>{n}</b><span></span>"
        for name, n in zip((tag(0), tag(1), _LEAD), figures, strict=True)
    ]
    return _card(MEASURES[measure], "mean for a sentence", rows)


def _card(title: str, meaning: str, rows: list[str], verdict: str = "") -> str:
    return (
        f'<div class="card"><div class="title"><b>{title}</b><span>{meaning}</span></div>'
        f'<div class="figures">{"".join(rows)}</div><div class="call">{verdict}</div></div>'
    )


_LEAD = '<i class="lead">B − A</i>'

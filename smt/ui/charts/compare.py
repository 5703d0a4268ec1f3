"""The Compare page's charts."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from smt.display.lab import number
from smt.evaluation.bootstrap import Estimate
from smt.evaluation.comparison import SIDES, Comparison
from smt.evaluation.metrics import LABELS
from smt.methods import METHODS
from smt.ui.charts.spec import BLUE, GREY, INK, IS_PHONE, TEXT_SIZE, built_once, draw

SIDE_COLOURS = ("#d97f0e", BLUE)  # assets/lab.css gives the sides the same


# A bar for each method on one test set, with its interval.


def method_ladder(
    scores: Mapping[str, Estimate], systems: Sequence[str], top: float, missing: Sequence[str]
) -> None:
    """Every one of `systems` has its row, and the axis reaches `top`, so that panels line up.

    Those that are `missing` will get no bar, and say so.
    """
    rows = pd.DataFrame(
        [(_label(name), name in METHODS, *one) for name, one in scores.items()],
        columns=["system", "ours", *Estimate._fields],
    )
    names = tuple(_label(name) for name in systems)
    draw(
        _ladder_spec(names, 10 * int(top * 1.3 / 10 + 1)),
        {"height": "stretch"},
        rows=rows,
        missing=pd.DataFrame({"system": [_label(n) for n in missing]}, dtype=str),
    )


@built_once
def _ladder_spec(systems: tuple[str, ...], reach: int) -> alt.TopLevelMixin:
    scale = alt.Scale(domain=[0, reach])
    row = alt.Y("system:N", title=None, scale=alt.Scale(domain=systems, paddingInner=0.25))
    missing = alt.Chart(alt.NamedData("missing")).encode(row, x=alt.value(0))
    rows = alt.Chart(alt.NamedData("rows")).encode(
        row,
        tooltip=["system:N", *(alt.Tooltip(f"{f}:Q", format=".1f") for f in Estimate._fields)],
    )
    colour = alt.when("datum.ours").then(alt.value("#5bb597")).otherwise(alt.value(GREY))
    return alt.layer(
        rows.mark_bar(cornerRadiusEnd=3).encode(
            alt.X("value:Q", scale=scale, axis=None), color=colour
        ),
        missing.mark_text(color=GREY, align="left", fontSize=TEXT_SIZE, text="not run"),
        rows.mark_rule(color=INK, strokeWidth=2).encode(x="low:Q", x2="high:Q"),
        rows.mark_text(color=INK, align="left", dx=6, fontSize=17, fontWeight=600).encode(
            x="high:Q", text=alt.Text("value:Q", format=".1f")
        ),
    )


def _label(system: str) -> str:
    return METHODS[system].label if system in METHODS else system


# How many sentences score how much: a histogram with a bar for each side.


def score_spread(histograms: Sequence[Sequence[int]], metric: str) -> None:
    rows = pd.DataFrame(
        {"side": side, "band": f"{10 * band}–{10 * band + 10}", "sentences": count}
        for side, counts in zip(SIDES, histograms, strict=True)
        for band, count in enumerate(counts)
    )
    draw(_spread_spec(metric), {"height": "stretch"}, rows=rows)


@built_once
def _spread_spec(metric: str) -> alt.TopLevelMixin:
    # On a phone there is room only for each band's start, and for upright counts.
    bands = alt.Axis(
        labelAngle=0, labelExpr=f"{IS_PHONE} ? split(datum.label, '–')[0] : datum.label"
    )
    upright: dict[str, Any] = {
        name: alt.ExprRef(f"{IS_PHONE} ? {phone!r} : {wide!r}")
        for name, phone, wide in (
            ("angle", 270, 0),
            ("align", "left", "center"),
            ("dx", 4, 0),
            ("dy", 0, -9),
        )
    }
    rows = alt.Chart(alt.NamedData("rows")).encode(
        alt.X("band:N", title=f"{metric} of a sentence", axis=bands),
        alt.XOffset("side:N"),
        alt.Y("sentences:Q", title="Sentences", axis=alt.Axis(tickMinStep=1, tickCount=4)),
    )
    colour = alt.Color("side:N", scale=alt.Scale(domain=SIDES, range=SIDE_COLOURS), legend=None)
    labels = rows.transform_calculate(label="datum.side + ' ' + datum.sentences")
    return alt.layer(
        rows.mark_bar(cornerRadiusEnd=3).encode(colour),
        labels.mark_text(color=INK, fontSize=TEXT_SIZE, **upright).encode(text="label:N"),
    )


# Each group of sentences on a row: both sides' scores, and beside them B's lead.


def group_scores(groups: Mapping[str, Comparison], metric: str, by_lead: bool) -> None:
    """`by_lead` puts the group where B gains most at the top."""
    rows = pd.DataFrame(_row(name, group, metric) for name, group in groups.items())
    rows = rows.sort_values("lead", ascending=False) if by_lead else rows
    scores, leads = st.columns([2, 1], gap="medium")
    with scores:
        draw(_scores(LABELS[metric]), {"height": "stretch"}, rows=rows)
    with leads:
        draw(_leads(), {"height": "stretch"}, rows=rows)


def _row(name: str, group: Comparison, metric: str) -> dict[str, object]:
    a, b, lead = group.results[metric]
    low, high = (lead.low, lead.high) if group.has_intervals else (lead.value, lead.value)
    return {
        "group": f"{name} ({len(group.scored):,})",
        **dict(zip(SIDES, (a.value, b.value), strict=True)),
        "lead": lead.value,
        "low": low,
        "high": high,
        "label": number(lead.value, metric, "+"),
        "sure": group.has_intervals and lead.excludes_zero,
    }


_ABOVE = alt.Axis(orient="top", tickCount=5, titlePadding=2)
_NAMES: dict[str, Any] = {
    "labelLimit": 260,
    "labelOverlap": False,
    "labelFlush": False,
    "labelBaseline": "middle",
}
# Beside the scores the rows need no names. On a phone this chart comes under them instead.
_ON_A_PHONE: dict[str, Any] = _NAMES | {
    "labelExpr": f"{IS_PHONE} ? datum.label : ''",
}
_ROW = alt.Y("group:N", sort=None, title=None)
_TOOLTIP = [
    alt.Tooltip("group:N"),
    *(alt.Tooltip(f"{n}:Q", format=".1f") for n in (*SIDES, "low", "high")),
]


@built_once
def _scores(metric: str) -> alt.TopLevelMixin:
    rows = alt.Chart(alt.NamedData("rows")).encode(
        _ROW.axis(grid=True, **_NAMES),
        tooltip=_TOOLTIP,
    )
    layers = [rows.mark_rule(color=GREY, strokeWidth=2).encode(x="A:Q", x2="B:Q")]
    for side, colour in zip(SIDES, SIDE_COLOURS, strict=True):
        points = rows.encode(
            alt.X(f"{side}:Q", title=metric, axis=_ABOVE, scale=alt.Scale(nice=False))
        )
        layers += [
            points.mark_circle(color=colour, opacity=1, size=360),
            points.mark_text(color="white", text=side, fontSize=13, fontWeight=700),
        ]
    return alt.layer(*layers).configure_scale(continuousPadding=16)


@built_once
def _leads() -> alt.TopLevelMixin:
    rows = alt.Chart(alt.NamedData("rows")).encode(_ROW.axis(**_ON_A_PHONE), tooltip=_TOOLTIP)
    lead = alt.X("lead:Q", title="B − A", scale=alt.Scale(padding=55, nice=False), axis=_ABOVE)
    fill = alt.when("datum.sure").then(alt.value(INK)).otherwise(alt.value("transparent"))
    return alt.layer(
        alt.Chart(alt.NamedData("rows")).mark_rule(color=GREY).encode(x=alt.datum(0)),
        rows.mark_rule(color=GREY, strokeWidth=2).encode(x="low:Q", x2="high:Q"),
        rows.mark_point(color=INK, opacity=1, size=110).encode(lead, fill=fill),
        rows.mark_text(color=INK, align="left", dx=9, fontSize=TEXT_SIZE).encode(
            x="high:Q", text="label:N"
        ),
    )

"""Each group of sentences on a row: both sides' scores, and beside them B's lead."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from smt.evaluation.comparison import SIDES, Comparison
from smt.evaluation.metrics import LABELS
from smt.ui.charts.colours import GREY, INK, SIDE_COLOURS
from smt.ui.charts.spec import IS_PHONE, TEXT_SIZE, built_once, draw
from smt.ui.charts.wording import number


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

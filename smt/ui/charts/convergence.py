"""The score, step by step and pass by pass, above the first draft's."""

from collections.abc import Callable
from itertools import accumulate

import altair as alt
import pandas as pd
import streamlit as st

from smt.decoding.moves import MOVES, move_named
from smt.ui.charts.spec import TEXT_SIZE, built_once, draw
from smt.ui.translate.timeline import Moment

GREY = "#8a8f98"


def convergence_chart(
    moments: list[Moment], now: Moment, baseline: str, on_step: Callable[[int], None]
) -> None:
    # Most steps are rejected, so those are drawn narrow: together, as wide as the kept ones.
    rejections = sum(moment.is_rejection for moment in moments)
    narrow = min(1.0, (len(moments) - rejections) / max(rejections, 1))
    places = list(accumulate(narrow if moment.is_rejection else 1.0 for moment in moments))
    steps = pd.DataFrame(
        {
            "step": range(len(moments)),
            "place": places,
            "pass": [moment.pass_number for moment in moments],
            "score": [moment.score for moment in moments],
            "move": [move_named(m.step.move).label if m.step else None for m in moments],
            "verdict": [m.step and ("kept" if m.step.kept else "rejected") for m in moments],
            # Part of a click, so that a second click on the same point is still a change.
            "now": now.number,
        }
    )

    def clicked() -> None:
        for point in st.session_state["convergence"]["selection"]["point"]:
            on_step(int(point["step"]))

    options = {"key": "convergence", "on_select": clicked, "height": "stretch"}
    options |= {"alt": "The score at each step"}
    draw(_spec(baseline), options, steps=steps)


@built_once
def _spec(baseline: str) -> alt.TopLevelMixin:
    names = [look.label for look in MOVES.values()]
    offers = [move_named(move).label for move in ("empty", "usage")]
    across = alt.Scale(zero=False, nice=False, padding=6)
    x = alt.X("place:Q", axis=None, scale=across)
    y = alt.Y("score:Q", title="Score", scale=alt.Scale(zero=False, nice=False, padding=24))
    y = y.axis(tickCount=4, grid=False)
    chart = alt.Chart(alt.NamedData("steps"))

    passes = chart.transform_window(before="lag(place)").transform_filter("datum.move")
    passes = passes.transform_aggregate(place="min(before)", end="max(place)", groupby=["pass"])
    bands = passes.mark_rect(color=GREY).encode(
        x, x2="end:Q", opacity=alt.condition("datum.pass % 2", alt.value(0.13), alt.value(0.04))
    )
    numbers = (
        passes.transform_calculate(
            place="(datum.place + datum.end) / 2",
            name="(datum.pass == 1 ? 'Pass ' : '') + datum.pass",
        )
        .mark_text(color=GREY, fontSize=TEXT_SIZE, fontWeight=600, baseline="top", dy=5)
        .encode(x, y=alt.value("height"), text="name:N")
    )
    first = chart.transform_filter("datum.step == 0").encode(y)
    floor = first.mark_rule(color=GREY, strokeDash=[5, 4], strokeWidth=1.5)
    label = first.mark_text(
        color=GREY, fontSize=TEXT_SIZE, align="right", dx=-14, dy=-10, text=baseline
    )
    line = chart.mark_line(color=GREY, interpolate="step-after", strokeWidth=2).encode(x, y)
    cursor = chart.transform_filter("datum.step == datum.now").encode(x)

    colours = alt.Scale(domain=names, range=[look.colour for look in MOVES.values()])
    shapes = alt.Scale(domain=names, range=[look.shape for look in MOVES.values()])
    kept = "datum.verdict == 'kept'"
    points = (
        chart.transform_filter(f"{kept} || indexof({offers}, datum.move) >= 0")
        .mark_point(filled=True, cursor="pointer", yOffset=alt.ExprRef(f"{kept} ? 0 : 14"))
        .encode(
            x,
            y,
            alt.Color("move:N", scale=colours, legend=None),
            alt.Shape("move:N", scale=shapes, legend=None),
            size=alt.condition(kept, alt.value(240), alt.value(80)),
            opacity=alt.condition(kept, alt.value(1), alt.value(0.75)),
            tooltip=[
                "step:Q",
                "pass:Q",
                "move:N",
                "verdict:N",
                alt.Tooltip("score:Q", format=".2f"),
            ],
        )
        .add_params(alt.selection_point("point", fields=["step", "now"], toggle=False))
    )
    return alt.layer(
        bands,
        numbers,
        floor,
        label.encode(x=alt.value("width")),
        line,
        cursor.mark_rule(color="#4579e6", strokeWidth=2),
        points,
    )

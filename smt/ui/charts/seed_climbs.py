"""The model score by pass for many seeds at once, each marked with the output that it reached."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from smt.ui.charts.spec import built_once, draw

COLOURS = ("#3b7ddd", "#d97f0e", "#1a9e77", "#9b6bdf", "#e0567a", "#1499ad", "#8f9318")


def seed_climbs(climbs: Sequence[tuple[str, int, Sequence[float]]], first_pass: int) -> None:
    """Each climb is its output's name, its seed, and its scores from the first draft on."""
    names = list(dict.fromkeys(name for name, _, _ in climbs))
    colours = {name: COLOURS[rank % len(COLOURS)] for rank, name in enumerate(names)}
    rows = pd.DataFrame(
        {"output": name, "colour": colours[name], "seed": str(seed), "pass": at, "score": score}
        for name, seed, scores in climbs
        for at, score in enumerate(scores)
        if at >= min(first_pass, len(scores) - 1)
    )
    ends = rows.sort_values("pass").groupby("output").tail(1).sort_values("output")
    # Names that would be printed on top of each other stand in a row instead.
    near = (rows["score"].max() - rows["score"].min()) / 20
    taken: list[tuple[int, float, int]] = []
    for at, score in zip(ends["pass"], ends["score"], strict=True):
        beside = {slot for p, s, slot in taken if p == at and abs(s - score) <= near}
        taken.append((at, score, min(set(range(len(beside) + 1)) - beside)))
    ends = ends.assign(slot=[slot for _, _, slot in taken])
    draw(_spec(), {"height": "stretch"}, rows=rows, ends=ends)


@built_once
def _spec() -> alt.TopLevelMixin:
    passes = alt.Axis(tickMinStep=1, labelExpr="datum.value % 1 ? '' : datum.value || 'draft'")
    place = (
        alt.X(
            "pass:Q", title="Pass", axis=passes, scale=alt.Scale(zero=False, nice=False, padding=26)
        ),
        alt.Y("score:Q", title="Model score", scale=alt.Scale(zero=False, padding=16)),
        alt.Color("colour:N", scale=None),
    )
    rows, ends = (alt.Chart(alt.NamedData(name)).encode(*place) for name in ("rows", "ends"))
    tooltip = ["output:N", "seed:N", "pass:Q", alt.Tooltip("score:Q", format=".2f")]
    return alt.layer(
        rows.mark_line(opacity=0.4, strokeWidth=2.5).encode(detail="seed:N"),
        rows.mark_circle(opacity=0.4, size=60).encode(tooltip=tooltip),
        ends.mark_text(dx=alt.ExprRef("15 + 14 * datum.slot"), fontSize=17, fontWeight=700).encode(
            text="output:N"
        ),
    )

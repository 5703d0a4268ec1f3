"""A measure against one parameter: the mean of the seeds, their spread, and each seed."""

import altair as alt
import pandas as pd

from smt.evaluation.outcomes import MEASURES
from smt.evaluation.sweep import Cell, Point, Sweep, plotting_range
from smt.ui.charts.colours import BLUE, GREY
from smt.ui.charts.spec import built_once, draw
from smt.ui.charts.wording import parameter_name


def parameter_curve(sweep: Sweep, cells: list[Cell], measure: str, now: float) -> Point | None:
    """`now` is the parameter's present value. Returns the point that was clicked."""
    ((parameter, values),) = sweep.parameters.items()
    means = [(*c.point, c.mean, c.mean - c.spread, c.mean + c.spread) for c in cells]
    seeds = [(*cell.point, value) for cell in cells for value in cell.by_seed]
    clicked = draw(
        _spec(parameter_name(parameter), MEASURES[measure]),
        {"key": "curve", "on_select": "rerun", "height": "stretch"},
        means=pd.DataFrame(means, columns=["x", "y", "low", "high"], dtype=float),
        seeds=pd.DataFrame(seeds, columns=["x", "y"], dtype=float),
        corners=pd.DataFrame({"x": [values[0], values[-1]], "y": plotting_range(cells)}),
        now=pd.DataFrame({"x": [now], "label": [f"now {now:g}"]}),
    ).selection.get("point")
    return (float(clicked[0]["x"]),) if clicked else None


@built_once
def _spec(parameter: str, measure: str) -> alt.TopLevelMixin:
    x = alt.X("x:Q", title=parameter, scale=alt.Scale(zero=False, nice=False, padding=18))
    y = alt.Y("y:Q", title=measure, scale=alt.Scale(zero=False, padding=18))
    means, seeds, corners, now = (
        alt.Chart(alt.NamedData(name)).encode(x.axis(tickCount=10))
        for name in ("means", "seeds", "corners", "now")
    )
    tooltip = [alt.Tooltip("x:Q", title=parameter), alt.Tooltip("y:Q", title=measure, format=".2f")]
    return alt.layer(
        corners.mark_point(opacity=0, aria=False, tooltip=None).encode(y),
        now.mark_rule(color=GREY, strokeDash=[5, 4], strokeWidth=1.5),
        now.mark_text(color=GREY, fontSize=15, dy=-9).encode(y=alt.value(0), text="label:N"),
        means.mark_area(color=BLUE, opacity=0.16).encode(alt.Y("low:Q", title=measure), y2="high"),
        seeds.mark_circle(color=BLUE, opacity=0.5, size=40).encode(y),
        means.mark_line(color=BLUE, strokeWidth=3).encode(y),
        means.mark_circle(color=BLUE, opacity=1, size=190, cursor="pointer")
        .encode(y, tooltip=tooltip)
        .add_params(alt.selection_point("point", fields=["x"])),
    )

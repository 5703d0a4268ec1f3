"""The Explore page's charts."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from smt.display.lab import number, parameter_name
from smt.evaluation.outcomes import MEASURES
from smt.evaluation.sweep import Cell, Point, Sweep, plotting_range
from smt.ui.charts.spec import BLUE, GREY, TEXT_SIZE, built_once, draw

# A heat map over two parameters. Every cell also prints its number.

_PALE, _MIDDLE, _DEEP, _NOT_YET = "#eef3fc", "#8fb1ea", "#173f99", "#8a8f9822"


def parameter_map(sweep: Sweep, cells: list[Cell], measure: str) -> Point | None:
    """Returns the point that was clicked."""
    low, high = plotting_range(cells)
    found = {
        cell.point: {
            "shade": (cell.mean - low) / (high - low),
            "mean": number(cell.mean, measure),
            "spread": _spread(cell, sweep.seeds, measure),
        }
        for cell in cells
    }
    blank = {"shade": -1.0, "mean": "", "spread": ""}
    rows = pd.DataFrame(
        {"index": index, "x": point[0], "y": point[1]} | found.get(point, blank)
        for index, point in enumerate(sweep.grid)
    )
    options = {"key": "map", "on_select": "rerun", "height": "stretch"}
    spec = _map_spec(*map(parameter_name, sweep.parameters), small=len(rows) > 36)
    clicked = draw(spec, options, rows=rows).selection.get("cell")
    return list(sweep.grid)[clicked[0]["index"]] if clicked else None


def _spread(cell: Cell, seeds: int, measure: str) -> str:
    if len(cell.by_seed) < seeds:
        return "…"
    return f"± {number(cell.spread, measure)}" if seeds > 1 else ""


@built_once
def _map_spec(across: str, up: str, small: bool) -> alt.TopLevelMixin:
    grid = alt.Chart(alt.NamedData("rows")).encode(
        alt.X("x:O", title=across, axis=alt.Axis(labelAngle=0)),
        alt.Y("y:O", title=up, sort="descending"),
        tooltip=[
            alt.Tooltip("x:O", title=across),
            alt.Tooltip("y:O", title=up),
            "mean:N",
            "spread:N",
        ],
    )
    shades = alt.Scale(domain=[0, 0.5, 1], range=[_PALE, _MIDDLE, _DEEP], interpolate="lab")
    fill = alt.when("datum.shade < -0.5").then(alt.value(_NOT_YET))
    tiles = grid.mark_rect(cornerRadius=5, cursor="pointer").encode(
        color=fill.otherwise(alt.Color("shade:Q", scale=shades, legend=None))
    )
    ink = alt.when("datum.shade > 0.68").then(alt.value("white")).otherwise(alt.value("#10182b"))
    large, less = (
        alt.ExprRef(f"min({scale} * {TEXT_SIZE.expr}, bandwidth('x') / 3.8)")
        for scale in ((0.9, 0.75) if small else (1.6, 1))
    )
    means = grid.mark_text(
        fontSize=large, fontWeight=600, baseline="bottom", dy=2, cursor="pointer"
    )
    spreads = grid.mark_text(fontSize=less, baseline="top", dy=4, cursor="pointer")
    return alt.layer(
        tiles.add_params(alt.selection_point("cell", fields=["index"])),
        means.encode(text="mean:N", color=ink),
        spreads.encode(text="spread:N", color=ink),
    ).configure_scale(bandPaddingInner=0.05, rectBandPaddingInner=0.05)


# A measure against one parameter: the mean of the seeds, their spread, and each seed.


def parameter_curve(sweep: Sweep, cells: list[Cell], measure: str, now: float) -> Point | None:
    """`now` is the parameter's present value. Returns the point that was clicked."""
    ((parameter, values),) = sweep.parameters.items()
    means = [(*c.point, c.mean, c.mean - c.spread, c.mean + c.spread) for c in cells]
    seeds = [(*cell.point, value) for cell in cells for value in cell.by_seed]
    clicked = draw(
        _curve_spec(parameter_name(parameter), MEASURES[measure], is_log=parameter == "stack_size"),
        {"key": "curve", "on_select": "rerun", "height": "stretch"},
        means=pd.DataFrame(means, columns=["x", "y", "low", "high"], dtype=float),
        seeds=pd.DataFrame(seeds, columns=["x", "y"], dtype=float),
        corners=pd.DataFrame({"x": [values[0], values[-1]], "y": plotting_range(cells)}),
        now=pd.DataFrame({"x": [now], "label": [f"now {now:g}"]}),
    ).selection.get("point")
    return (values[values.index(clicked[0]["x"])],) if clicked else None  # A size stays an int.


@built_once
def _curve_spec(parameter: str, measure: str, is_log: bool) -> alt.TopLevelMixin:
    scale = alt.Scale(type="log" if is_log else "linear", zero=False, nice=False, padding=18)
    x = alt.X("x:Q", title=parameter, scale=scale)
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


# The model score by pass for many seeds at once, each marked with the output that it reached.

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
    draw(_climbs_spec(), {"height": "stretch"}, rows=rows, ends=ends)


@built_once
def _climbs_spec() -> alt.TopLevelMixin:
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

"""A heat map over the empty and usage probabilities. Every cell also prints its number."""

import altair as alt
import pandas as pd

from smt.evaluation.sweep import Cell, Point, Sweep, plotting_range
from smt.ui.charts.spec import TEXT_SIZE, built_once, draw
from smt.ui.charts.wording import number, parameter_name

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
        {"index": index, "empty": point[0], "usage": point[1]} | found.get(point, blank)
        for index, point in enumerate(sweep.grid)
    )
    options = {"key": "map", "on_select": "rerun", "height": "stretch"}
    clicked = draw(_spec(small=len(rows) > 36), options, rows=rows).selection.get("cell")
    return list(sweep.grid)[clicked[0]["index"]] if clicked else None


def _spread(cell: Cell, seeds: int, measure: str) -> str:
    if len(cell.by_seed) < seeds:
        return "…"
    return f"± {number(cell.spread, measure)}" if seeds > 1 else ""


@built_once
def _spec(small: bool) -> alt.TopLevelMixin:
    grid = alt.Chart(alt.NamedData("rows")).encode(
        alt.X("empty:O", title=parameter_name("empty"), axis=alt.Axis(labelAngle=0)),
        alt.Y("usage:O", title=parameter_name("usage"), sort="descending"),
        tooltip=["empty:O", "usage:O", "mean:N", "spread:N"],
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

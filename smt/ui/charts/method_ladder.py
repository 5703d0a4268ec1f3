"""A bar for each method on one test set, with its interval."""

from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd

from smt.evaluation.bootstrap import Estimate
from smt.methods import METHODS
from smt.ui.charts.colours import GREY, INK
from smt.ui.charts.spec import TEXT_SIZE, built_once, draw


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
        _spec(names, 10 * int(top * 1.3 / 10 + 1)),
        {"height": "stretch"},
        rows=rows,
        missing=pd.DataFrame({"system": [_label(n) for n in missing]}, dtype=str),
    )


@built_once
def _spec(systems: tuple[str, ...], reach: int) -> alt.TopLevelMixin:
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

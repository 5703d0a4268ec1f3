"""How many sentences score how much: a histogram with a bar for each side."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import pandas as pd

from smt.evaluation.comparison import SIDES
from smt.ui.charts.colours import INK, SIDE_COLOURS
from smt.ui.charts.spec import IS_PHONE, TEXT_SIZE, built_once, draw


def score_spread(histograms: Sequence[Sequence[int]], metric: str) -> None:
    rows = pd.DataFrame(
        {"side": side, "band": f"{10 * band}–{10 * band + 10}", "sentences": count}
        for side, counts in zip(SIDES, histograms, strict=True)
        for band, count in enumerate(counts)
    )
    draw(_spec(metric), {"height": "stretch"}, rows=rows)


@built_once
def _spec(metric: str) -> alt.TopLevelMixin:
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

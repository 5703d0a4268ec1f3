"""The corpus's log-likelihood after each iteration of EM, as far as the one on show."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from smt.ui.charts.spec import BLUE, GREY, built_once, draw


def likelihood_chart(log_likelihoods: Sequence[float], iteration: int) -> None:
    """The first value is that of the starting table."""
    rows = pd.DataFrame({"iteration": range(len(log_likelihoods)), "value": log_likelihoods})
    so_far = rows[: iteration + 1]
    draw(_spec(), {"height": 215}, rows=rows, so_far=so_far, now=so_far[-1:])


@built_once
def _spec() -> alt.TopLevelMixin:
    rows, so_far, now = (
        alt.Chart(alt.NamedData(name)).encode(
            alt.X("iteration:Q", title="Iteration", axis=alt.Axis(tickMinStep=1, tickCount=3)),
            alt.Y("value:Q", title=None, scale=alt.Scale(zero=False), axis=alt.Axis(tickCount=4)),
            tooltip=["iteration:Q", alt.Tooltip("value:Q", title="log-likelihood", format=".3f")],
        )
        for name in ("rows", "so_far", "now")
    )
    return alt.layer(
        rows.mark_line(color=GREY, strokeDash=[3, 4], strokeWidth=1.5),
        so_far.mark_line(color=BLUE, strokeWidth=3),
        now.mark_circle(color=BLUE, size=170, opacity=1),
    ).properties(background="transparent")

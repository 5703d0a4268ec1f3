"""Tuning as far as one round: BLEU on two sets of sentences, and the weights."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from smt.decoding.features import feature_named
from smt.training.classroom_tuning import ROUNDS, Round
from smt.ui.charts.spec import BLUE, INK, TEXT_SIZE, built_once, draw

_SETS = {"Tuned on": "#d97f0e", "Held out": BLUE}
_HEIGHT = 330


def bleu_chart(rounds: Sequence[Round], number: int) -> None:
    rows = pd.DataFrame(
        {"round": at, "set": name, "bleu": bleu}
        for at, one in enumerate(rounds)
        for name, bleu in zip(_SETS, (one.tuned_on, one.held_out), strict=True)
    )
    rows["is_higher"] = rows.groupby("round")["bleu"].rank(method="first") == 2
    so_far, ends = rows[rows["round"] <= number], rows[rows["round"].isin((0, number))]
    draw(_bleu_spec(), {"height": _HEIGHT}, rows=rows, so_far=so_far, ends=ends)


def weights_chart(rounds: Sequence[Round], number: int, names: Sequence[str]) -> None:
    rows = pd.DataFrame(
        {"round": at, "feature": feature_named(name).label, "weight": one.weights[name]}
        for at, one in enumerate(rounds)
        for name in names
    )
    start, now = (rows[rows["round"] == at] for at in (0, number))
    draw(_weights_spec(), {"height": _HEIGHT}, rows=rows, start=start, now=now)


@built_once
def _bleu_spec() -> alt.TopLevelMixin:
    scale = alt.Scale(domain=list(_SETS), range=list(_SETS.values()))
    rows, so_far, ends = (
        alt.Chart(alt.NamedData(name)).encode(
            alt.X("round:Q", title="Round")
            .scale(domain=[0, ROUNDS], padding=24, nice=False)
            .axis(values=list(range(ROUNDS + 1)), format="d"),
            alt.Y("bleu:Q", title="BLEU").scale(zero=False, padding=26).axis(tickCount=4),
            alt.Color(
                "set:N", scale=scale, legend=alt.Legend(title=None, orient="top", symbolOpacity=1)
            ),
            tooltip=["set:N", "round:Q", alt.Tooltip("bleu:Q", title="BLEU", format=".1f")],
        )
        for name in ("rows", "so_far", "ends")
    )
    above_or_below = alt.ExprRef("datum.is_higher ? -16 : 18")
    return alt.layer(
        rows.mark_line(strokeDash=[3, 4], strokeWidth=1.5, opacity=0.5),
        so_far.mark_line(strokeWidth=4),
        so_far.mark_circle(size=130, opacity=1),
        ends.mark_text(dy=above_or_below, fontSize=18, fontWeight=600).encode(
            alt.Text("bleu:Q", format=".1f")
        ),
    ).properties(background="transparent")


@built_once
def _weights_spec() -> alt.TopLevelMixin:
    rows, start, now = (
        alt.Chart(alt.NamedData(name)).encode(
            alt.X("weight:Q", title="Main weights (◆ is round 0)")
            .scale(padding=20)
            .axis(tickCount=4),
            alt.Y("feature:N", title=None, sort=None).axis(
                labelLimit=230, labelColor=INK, labelFontSize=TEXT_SIZE
            ),
            tooltip=["feature:N", "round:Q", "weight:Q"],
        )
        for name in ("rows", "start", "now")
    )
    return alt.layer(
        rows.mark_point(opacity=0, aria=False, tooltip=None),  # Every round has the same axis.
        now.mark_bar(color="#9b6bdf"),
        start.mark_point(shape="diamond", filled=True, color=INK, size=130, opacity=1),
    ).properties(background="transparent")

"""The views under Compare's summary: all methods, the spread, the groups, and the sentences."""

import streamlit as st

from smt.evaluation.bootstrap import MIN_SENTENCES
from smt.evaluation.comparison import Comparison
from smt.evaluation.metrics import LABELS
from smt.evaluation.outcomes import MEASURES
from smt.ui.charts.group_scores import group_scores
from smt.ui.charts.score_spread import score_spread
from smt.ui.choices import buttons, choose
from smt.ui.lab.ladder import show_ladder
from smt.ui.lab.sides import Sides
from smt.ui.lab.sources import Source
from smt.ui.lab.wins import show_differences, show_wins

_VIEWS = {
    "ladder": "All methods",
    "spread": "Spread",
    "length": "By length",
    "phenomenon": "By phenomenon",
    "sentences": "Sentences",
}


def show_details(comparison: Comparison, sides: Sides, source: Source) -> None:
    if not comparison.scored:
        if sides.share_a_score:
            show_wins(comparison, sides, "score")
        else:
            show_differences(comparison, sides)
        return
    views = {k: v for k, v in _VIEWS.items() if k != "phenomenon" or comparison.by_phenomenon}
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        opening = "ladder" if comparison.has_intervals else "sentences"
        view = choose(buttons, "View", "show", views, opening, label_visibility="collapsed")
        names = [*LABELS, *["score"] * (view == "sentences" and sides.share_a_score)]
        # The spread keeps a choice of its own, since it opens on sentence accuracy.
        name, default = ("spread", "accuracy") if view == "spread" else ("metric", "bleu")
        options = {measure: MEASURES[measure] for measure in names}
        metric = choose(buttons, "Metric", name, options, default, label_visibility="collapsed")
    with st.container(key=f"view_{view}"):  # The style sheet sizes its charts by this key.
        _show(view, comparison, sides, source, metric)


def _show(view: str, comparison: Comparison, sides: Sides, source: Source, metric: str) -> None:
    if view == "ladder":
        show_ladder(source, metric, sides.into_english)
    elif view == "spread":
        score_spread([comparison.spread(metric, side) for side in (0, 1)], LABELS[metric])
        st.caption(f"Each sentence scored alone. {_ALONE[metric]}")
    elif view == "sentences":
        show_wins(comparison, sides, metric)
    else:
        groups = comparison.by_length if view == "length" else comparison.by_phenomenon
        group_scores(groups, metric, by_lead=view == "phenomenon")
        st.caption(
            "In brackets, the number of sentences. A hollow mark is a difference that could be "
            f"chance: its 95% interval crosses 0, or there are under {MIN_SENTENCES} sentences."
        )


_ALONE = {
    "accuracy": "One word too many or too few, early on, puts every later word out of position, so "
    "a good translation can score 0.",
    "bleu": "A sentence's BLEU is smoothed, and rougher than a whole set's.",
    "chrf": "chrF gives partial credit more gently than BLEU.",
}

"""The views under Compare's summary: all methods, the spread, the groups, and the sentences."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any

import streamlit as st

from smt.display.lab import Sides, given_html, key_html, sides_key_html, versions_html
from smt.display.numbers import counted
from smt.evaluation.bootstrap import MIN_SENTENCES, Estimate, estimate
from smt.evaluation.comparison import SIDES, Comparison, Row
from smt.evaluation.metrics import LABELS
from smt.evaluation.outcomes import MEASURES, counts_of, outside_outcome
from smt.evaluation.outside import Outside
from smt.evaluation.sentences import Sentence, published, published_scores
from smt.jobs.translations import Job
from smt.methods import DRAFT_METHODS, FROM_CHINESE, METHODS, TREE_METHODS
from smt.settings import Settings
from smt.syntax.tables import has_syntax
from smt.ui import state
from smt.ui.charts.compare import group_scores, method_ladder, score_spread
from smt.ui.choices import buttons, choose
from smt.ui.export import figure
from smt.ui.lab import live
from smt.ui.lab.sides import open_trace
from smt.ui.lab.sources import Source
from smt.ui.markup import plain

ROWS_A_PAGE = 6
MOST_WORDS_SLOWLY = 5_000  # Past this, the slow methods would keep the others waiting.
_MOSES = (
    " Moses, the classic phrase-based toolkit, was trained on Tatoeba's pairs alone, and run on "
    "the public sets only."
)
_OUTSIDE = "Side A (outside)"
_VIEWS = {
    "ladder": "All methods",
    "spread": "Spread",
    "length": "By length",
    "phenomenon": "By phenomenon",
    "sentences": "Sentences",
}
_ALONE = {
    "accuracy": "One word too many or too few, early on, puts every later word out of position, so "
    "a good translation can score 0.",
    "bleu": "A sentence's BLEU is smoothed, and rougher than a whole set's.",
    "chrf": "chrF gives partial credit more gently than BLEU.",
}
_QUIET: dict[str, Any] = {"label_visibility": "collapsed"}


def compared(job: Job, sides: Sides) -> Comparison:
    """A finished job's comparison. It is kept, so that its intervals are resampled only once."""
    if st.session_state.get("compared", (None,))[0] != (job, sides.a):
        runs = [job.runs[settings] for settings in job.plan]
        if isinstance(sides.a, Outside):
            both = zip(sides.a.texts, job.sentences, strict=True)
            runs.insert(0, [outside_outcome(*pair, sides.into_english) for pair in both])
        st.session_state["compared"] = (job, sides.a), Comparison.of(job.sentences, *runs)
    return st.session_state["compared"][1]


def show_details(comparison: Comparison, sides: Sides, source: Source) -> None:
    if not comparison.scored:
        if sides.share_a_score:
            _show_wins(comparison, sides, "score")
        else:
            _show_differences(comparison, sides)
        return
    views = {k: v for k, v in _VIEWS.items() if k != "phenomenon" or comparison.by_phenomenon}
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        opening = "ladder" if comparison.has_intervals else "sentences"
        view = choose(buttons, "View", "show", views, opening, **_QUIET)
        names = list(LABELS)
        if view == "sentences" and sides.share_a_score:
            names.append("score")
        # The spread keeps a choice of its own, since it opens on sentence accuracy.
        name = "spread" if view == "spread" else "metric"
        options = {measure: MEASURES[measure] for measure in names}
        metric = choose(buttons, "Metric", name, options, "bleu", **_QUIET)
    with st.container(key=f"view_{view}"):  # The style sheet sizes its charts by this key.
        _show(view, comparison, sides, source, metric)


def _show(view: str, comparison: Comparison, sides: Sides, source: Source, metric: str) -> None:
    if view == "ladder":
        _show_ladder(comparison, sides, source, metric)
    elif view == "spread":
        with figure("spread", gap="xsmall"):
            st.html(sides_key_html(sides))
            score_spread([comparison.spread(metric, side) for side in (0, 1)], LABELS[metric])
        st.caption(f"Each sentence scored alone. {_ALONE[metric]}")
    elif view == "sentences":
        _show_wins(comparison, sides, metric)
    else:
        groups = comparison.by_length if view == "length" else comparison.by_phenomenon
        with figure(f"by_{view}", gap="xsmall"):
            st.html(sides_key_html(sides))
            group_scores(groups, metric, by_lead=view == "phenomenon")
        st.caption(
            "In brackets, the number of sentences. A hollow mark is a difference that could be "
            f"chance: its 95% interval crosses 0, or there are under {MIN_SENTENCES} sentences."
        )


def _show_ladder(comparison: Comparison, sides: Sides, source: Source, metric: str) -> None:
    scored = [sentence for sentence in source.sentences if sentence.reference]
    methods, sets, note = _plan(scored, sides.into_english)
    quickest_first = sorted(methods, key=lambda name: METHODS[name].slowness)
    job = live.job_for("ladder", [Settings(method) for method in quickest_first], scored)
    public = [{n: Estimate(*s[metric]) for n, s in one["systems"].items()} for one in sets]
    titles = [(source.name, len(scored)), *((one["name"], one["sentences"]) for one in sets)]
    outside = {_OUTSIDE: comparison.results[metric].a} if isinstance(sides.a, Outside) else {}
    systems = list(dict.fromkeys(chain(outside, methods, *public)))

    st.html(f"<style>.st-key-view_ladder {{ --rows: {len(systems)}; }}</style>")

    def show() -> None:
        with st.container():  # It keeps the charts in one place in the page when the bar goes.
            live.progress(job, "ladder")
        own = {one.method: estimate(counts_of(run))[metric] for one, run in job.runs.items()}
        own |= outside
        if len(scored) < MIN_SENTENCES:
            own = {method: Estimate(*[one.value] * 3) for method, one in own.items()}
        panels = [own, *public]
        top = max((one.high for panel in panels for one in panel.values()), default=0)
        for at, column in enumerate(figure("methods").columns(len(panels))):
            name, size = titles[at]
            with column:
                st.markdown(f"**{plain(name)}**  \n{LABELS[metric]} on {counted(size, 'sentence')}")
                missing = [one for one in systems if one not in ((*outside, *methods), *public)[at]]
                method_ladder(panels[at], systems, top, missing)

    live.follow(job, show)
    whose = " They are the built-in model's, not your own." if state.own_model() else ""
    st.caption(
        "Every method at its default settings, with 95% intervals. A public set has people's "
        f"translations as references, and was scored beforehand.{whose}{note}"
    )


def _plan(scored: list[Sentence], into_english: bool) -> tuple[tuple[str, ...], list[Any], str]:
    """The methods to run, the public sets to show beside them, and a note on both."""
    sets = published()["sets"]
    if into_english:
        tatoeba = sets["tatoeba"] | {"systems": published_scores(FROM_CHINESE[0])}
        return FROM_CHINESE[::-1], [tatoeba], " English is scored in lower case."
    methods, note = DRAFT_METHODS + TREE_METHODS, _MOSES
    if not has_syntax(state.current_model()):
        methods = DRAFT_METHODS
        note += " Your model has no parser, so it cannot run the two methods that parse."
    if sum(sentence.words for sentence in scored) > MOST_WORDS_SLOWLY:
        methods = tuple(name for name in methods if METHODS[name].slowness == 1)
        note += f" Past {MOST_WORDS_SLOWLY:,} words, the slow methods run only as a side."
    return methods, list(sets.values()), note


def _show_wins(comparison: Comparison, sides: Sides, measure: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        place = st.container(width="content")
        if groups := comparison.by_phenomenon:
            kinds = {"all": "Every phenomenon"} | {name: name for name in groups}
            kind = choose(st.selectbox, "Phenomenon", "kind", kinds, **_QUIET)
            comparison = groups.get(kind, comparison)
        lists = dict(zip(("a", "b", "tie"), comparison.wins(measure), strict=True))
        titles = {"a": "A wins", "b": "B wins", "tie": "Ties"}
        options = {key: f"{titles[key]} {len(rows):,}" for key, rows in lists.items()}
        with place:
            winner = choose(buttons, "Winner", "winner", options, **_QUIET)
        if comparison.scored:
            st.html(key_html(), width="content")
    if not comparison.scored:
        st.caption("With no references, the winner is the side with the higher model score.")
    if winner == "tie" and (same := sum(not row.differs for row in lists[winner])):
        st.caption(f"In {same:,} of these, both sides give the same translation. Those come last.")
    _show_rows(lists[winner], sides, measure)


def _show_differences(comparison: Comparison, sides: Sides) -> None:
    st.caption("With no references, and no score in common, nothing says which is better.")
    _show_rows(sorted(comparison.rows, key=lambda row: not row.differs), sides, None)


def _show_rows(rows: Sequence[Row], sides: Sides, measure: str | None) -> None:
    if not rows:
        st.info("There are no such sentences.")
        return
    listing, pages = st.container(), math.ceil(len(rows) / ROWS_A_PAGE)
    # Another list has another key, and so opens at its first page.
    key = f"page_{hash(tuple(row.sentence for row in rows))}"
    start = (
        ROWS_A_PAGE * (st.pagination(pages, key=key, persist_state="session") - 1)
        if pages > 1
        else 0
    )
    for at, row in enumerate(rows[start : start + ROWS_A_PAGE]):
        with listing.container(border=True, gap="xsmall"):
            _show_row(row, sides, measure, at)


def _show_row(row: Row, sides: Sides, measure: str | None, at: int) -> None:
    glossary = state.current_model().glossary
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(given_html(glossary, row, sides))
        for letter, side in zip(SIDES, (sides.a, sides.b), strict=True):
            key = f"trace_{at}_{letter}"
            if isinstance(side, Settings) and st.button(f"Trace {letter}", key, size="small"):
                open_trace(row.sentence, side, is_side_a=letter == SIDES[0])
    st.html(versions_html(glossary, row, sides, measure))

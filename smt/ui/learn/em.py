"""One iteration of EM: the links that it guesses, their counts, and the table that they give."""

from html import escape

import numpy as np

from smt.training import hmm
from smt.training.alignment import IBM1_ITERATIONS
from smt.training.classroom import Kind, sides
from smt.ui.learn.corpus import Lesson
from smt.ui.learn.heat import NULL, chinese_headings, heat_html, panel_html

_JUMPS_SHOWN = range(-3, 5)

_IDEAS = {
    Kind.MODEL_1: (
        "ignores word order. Words that keep turning up together win, and explain away the rest.",
        "∏ (<i>t</i>(Chinese | English) ÷ the number of English words, NULL included)",
    ),
    Kind.MODEL_2: (
        "adds place: which English place each Chinese place tends to come from.",
        "∏ <i>t</i>(Chinese | English) × <i>a</i>(English place | Chinese place, lengths)",
    ),
    Kind.HMM: (
        "adds jumps: the next Chinese word tends to come from near where the last one did.",
        "∏ <i>t</i>(Chinese | English) × <i>jump</i>(distance from the last link)",
    ),
    Kind.MODEL_3: (
        "adds fertility: each English word chooses how many Chinese words to become, even none.",
        "∏ <i>k</i>! <i>n</i>(<i>k</i> | English) × ∏ <i>t</i>(Chinese | English) × "
        "<i>d</i>(Chinese place | English place, lengths) × the chance of NULL’s words",
    ),
}
_WEIGHED_BY = {Kind.MODEL_2: "place", Kind.HMM: "jumps", Kind.MODEL_3: "fertility and place"}


def em_html(lesson: Lesson, followed: str) -> str:
    """The worked numbers are those of the `followed` English word, or else of the second word."""
    english, chinese = (side.vocabulary for side in sides(lesson.pairs))
    null = [NULL] * lesson.use_null
    rows, step = english + null, lesson.step()
    followed = followed if followed in rows else english[:2][-1]
    # The translation that it ends with, so that the example stays put from one step to the next.
    at = int(lesson.steps()[-1].table[:, rows.index(followed)].argmax()), rows.index(followed)
    word, headings = chinese[at[0]], chinese_headings(chinese)
    first = [followed in (*p.english, NULL) and word in p.chinese for p in lesson.pairs].index(True)

    links = "".join(
        heat_html(
            chances,
            [*pair.english, *null],
            chinese_headings(pair.chinese),
            corner=f"Pair {number}",
            followed=followed,
            worked=pair.chinese.index(word) if word in pair.chinese else None,
        )
        for number, (pair, chances) in enumerate(zip(lesson.pairs, step.posteriors, strict=True), 1)
    )
    counts = heat_html(
        step.counts, rows, headings, followed=followed, worked=at[0], totals=step.totals
    )
    table = heat_html(step.table, rows, headings, followed=followed, worked=at[0])
    named = f"{escape(word)} | {escape(followed)}"
    added = f"count({named}) = <b>{step.counts[at]:.2f}</b> over all pairs"
    divided = (
        f"<i>t</i>({named}) = {step.counts[at]:.2f} ÷ {step.totals[at[1]]:.2f} = "
        f"<b>{step.table[at]:.2f}</b> (was {step.before[at]:.2f})"
    )
    title = 'Guess the links <small class="about">Click an English word to follow it</small>'
    return (
        f'<p class="gist"><b>{lesson.kind}</b> {_IDEAS[lesson.kind][0]}</p>'
        + panel_html(title, _guess(lesson, first, rows, word, at), links, "E")
        + '<div class="panels">'
        + panel_html("Add them up: expected counts", added, counts, "E")
        + panel_html("Divide: the new table", divided, table, "M")
        + _also_learnt(lesson, english, followed, first)
        + f"</div>{_formula(lesson.kind)}"
    )


def _formula(kind: Kind) -> str:
    start = f"Model 1’s table after {IBM1_ITERATIONS} iterations"
    if kind is Kind.MODEL_1:
        start = "a table in which every translation is equally likely"
    elif kind is Kind.HMM:
        start += ". Its M step for jumps is approximate, so its likelihood can dip"
    return (
        f'<div class="idea"><p>P(Chinese, links | English) = {_IDEAS[kind][1]}</p>'
        f"<p>The E step sums this exactly over every way to link. {kind} starts from {start}.</p>"
        '<p class="about">The real trainer runs this page’s code for Model 1 and then the HMM, on '
        "lemmas. It runs both directions at once and counts a link only as far as they agree; "
        "here each direction learns alone. It does not use Models 2 and 3.</p></div>"
    )


def _guess(lesson: Lesson, number: int, rows: list[str], word: str, at: tuple[int, int]) -> str:
    step, followed, null = lesson.step(), rows[at[1]], [NULL] * lesson.use_null
    causes = [*lesson.pairs[number].english, *null]
    place = lesson.pairs[number].chinese.index(word), causes.index(followed)
    chance = f"<b>{step.posteriors[number][place]:.2f}</b>"
    if lesson.kind is Kind.MODEL_1:
        terms = " + ".join(f"{step.before[at[0], rows.index(e)]:.2f}" for e in causes)
        chance = f"{step.before[at]:.2f} ÷ ({terms}) = {chance}, by the old table"
    else:
        chance += f": the old table’s {step.before[at]:.2f}, weighed by {_WEIGHED_BY[lesson.kind]}"
    source = escape(followed)
    return f"In pair {number + 1}, {escape(word)} comes from “{source}” with chance {chance}."


def _also_learnt(lesson: Lesson, english: list[str], followed: str, pair: int) -> str:
    step = lesson.step()
    if step.fertility is not None:
        most = max(2, int(np.flatnonzero(step.fertility.max(axis=1) >= 0.05)[-1]))
        headings = [f"{count}<br>word{'s' * (count != 1)}" for count in range(most + 1)]
        shown = heat_html(step.fertility[: most + 1], english, headings, followed=followed)
        silent = int(step.fertility[0].argmax())
        about = f"“{escape(english[silent])}” vanishes: <b>{step.fertility[0, silent]:.2f}</b>"
        return panel_html("Fertility <i>n</i>", about, shown, "M")
    if step.jumps is not None:
        weights = step.jumps[np.array(_JUMPS_SHOWN) + hmm.LONGEST_JUMP]
        names = [f"{jump:+}".replace("-", "−") if jump else "0" for jump in _JUMPS_SHOWN]
        return panel_html("Jumps", "in English", heat_html(weights[None], names, ["weight"]), "M")
    if not step.places:
        return ""
    sources, targets = map(len, lesson.pairs[pair])
    rows = [*map(str, range(1, sources + 1))] + [NULL] * lesson.use_null
    headings = [f"<br>{place}" for place in range(1, targets + 1)]
    shown = heat_html(step.places[pair], rows, headings, corner="Chinese →<br>English ↓")
    return panel_html("Places <i>a</i>", f"for pair {pair + 1}’s two lengths", shown, "M")

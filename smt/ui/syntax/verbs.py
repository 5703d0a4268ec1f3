"""What the parser expects after a verb, for two verbs side by side."""

from html import escape

import streamlit as st

from smt.syntax.head_model import Expectations
from smt.syntax.tables import syntax_of
from smt.ui import state
from smt.ui.syntax import entry
from smt.ui.syntax.labels import meaning, show_key
from smt.ui.syntax.wording import bar, chance, table

FRAMES_SHOWN = 5  # for each verb
TWO_NOUN_PHRASES = ("NP", "NP")
_EXAMPLES = {
    (): "",
    ("NP",): "the news",
    TWO_NOUN_PHRASES: "me a kite",
    ("NP", "PP"): "a word to me",
    ("NP", "S"): "me to wait",
    ("NP", "SBAR"): "me that it rained",
    ("PP",): "to me",
    ("S",): "to wait",
    ("SBAR",): "that it rained",
    ("PRT",): "up",
    ("PRT", "NP"): "up the plan",
    ("ADJP",): "very tired",
    ("ADVP",): "softly",
    ("VP",): "eaten it",
}


def show_verbs() -> None:
    heads, verbs = syntax_of(state.current_model()).heads, entry.verbs()
    both = [Expectations(heads, verb) for verb in verbs]
    likely = [frame.labels for one in both for frame in one.likeliest(FRAMES_SHOWN)]
    chances = {
        labels: [one.probability(labels) for one in both] for labels in (TWO_NOUN_PHRASES, *likely)
    }
    top = max(map(max, chances.values()))
    rows = [
        f'<tr class="{"now" * (labels == TWO_NOUN_PHRASES)}"><th>{_describe(labels)}</th>'
        + "".join(f"<td><div>{chance(p)}{bar(p / top)}</div></td>" for p in pair)
        + "</tr>"
        for labels, pair in sorted(chances.items(), key=lambda row: -sum(row[1]))
    ]
    names = [f"“{escape(verb)}”" for verb in verbs]
    notes = "".join(
        f'<p class="note">The parser never met {name} as a verb, so its column is a best effort: '
        "what follows verbs in general.</p>"
        for name, one in zip(names, both, strict=True)
        if not one.known
    )
    headings = [
        f"{name}<small>{escape(meaning(one.verb.label))}</small>"
        for name, one in zip(names, both, strict=True)
    ]
    st.html(
        f'<p class="finding-line">{_headline(names, chances[TWO_NOUN_PHRASES])}</p>{notes}'
        + table(["What follows the verb", *headings], rows, "frames")
        + '<p class="hint">Each figure is the probability that exactly these phrases follow the '
        "verb in its verb phrase. This is how the parser, as P(t), knows English usage.</p>"
    )
    show_key(label for labels in chances for label in labels)


def _headline(names: list[str], chances: list[float]) -> str:
    (low, rarer), (high, likelier) = sorted(zip(chances, names, strict=True))
    if high < 1.1 * low:
        return f"Two noun phrases are about as likely after {names[0]} as after {names[1]}."
    times = f"{high / low:,.{int(high < 10 * low)}f}"
    return f"Two noun phrases are <b>{times} times</b> as likely after {likelier} as after {rarer}."


def _describe(labels: tuple[str, ...]) -> str:
    words = " + ".join(map(meaning, labels)) or "nothing"
    words = "two noun phrases" if labels == TWO_NOUN_PHRASES else words
    example = f", as in “… {_EXAMPLES[labels]}”" if _EXAMPLES.get(labels) else ""
    return f"{escape(words)} <small>{escape(' '.join(labels))}{example}</small>"

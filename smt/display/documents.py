"""Results that stand alone, with their styles and no scripts: a handout, and a notebook's cell."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from smt.display.alignment import PAPER, alignment_html
from smt.display.beam import Stacks
from smt.display.convergence import convergence_html
from smt.display.network import attention_html, characters_html, has_a_vote, votes_html
from smt.display.outputs import cards_html, nbest_html
from smt.display.steps import PSEUDOCODE
from smt.display.templating import render
from smt.display.timeline import Fate, moments_of
from smt.display.wording import Mark, Wording
from smt.display.words import chinese_html
from smt.methods import METHODS
from smt.model.glossary import Glossary
from smt.resources import ASSETS
from smt.result import SentenceTrace, Trace

if TYPE_CHECKING:
    from smt.decoding.challenge import Challenge

MOST_IN_A_CELL = 5  # sentences that are drawn in full


def handout_html(glossary: Glossary, trace: Trace) -> str:
    """One file that opens offline and prints well."""
    method = METHODS[trace.settings.method]
    chosen = trace.settings.as_dict().items()
    settings = {name: v for name, v in chosen if name in method.controls and v not in ({}, [])}
    sheets = (
        "words.css",
        "drawings.css",
        "network.css",
        "beam.css",
        "trees.css",
        "syntax.css",
        "handout.css",
    )
    return render(
        "handout.html",
        style=_style(*sheets),
        trace=trace,
        method=method,
        settings=settings,
        sentences=[
            _drawings(glossary, trace, one) | {"workings": _workings(glossary, trace, one)}
            for one in trace.sentences
        ],
        moves=dict.fromkeys(step.move for one in trace.sentences for step in one.steps),
        pseudocode=PSEUDOCODE,
    )


def trace_html(glossary: Glossary, trace: Trace) -> str:
    drawn = [_drawings(glossary, trace, one) for one in trace.sentences[:MOST_IN_A_CELL]]
    return render("notebook.html", style=_cell_style(), trace=trace, sentences=drawn, ruling=None)


def challenge_html(glossary: Glossary, result: Challenge, given: str) -> str:
    from smt.display.challenge import ruling_html  # It loads OpenCC, which a trace does not need.

    wording = Wording(glossary, SentenceTrace((), result.decoder, result.decoder))
    ruling = ruling_html(wording, result, given)
    return render("notebook.html", style=_cell_style(), say=wording, result=result, ruling=ruling)


def _drawings(glossary: Glossary, trace: Trace, sentence: SentenceTrace) -> dict[str, Any]:
    method = METHODS[trace.settings.method]
    wording, moments = Wording(glossary, sentence), moments_of(sentence)
    drawings = dict.fromkeys(("alignment", "tree", "chart", "stacks", "nbest"), Markup())
    if method.from_chinese:
        source = chinese_html(glossary, "".join(token.text for token in sentence.tokens))
    else:
        source = wording.english(*sentence.final.draft)
        drawings["alignment"] = alignment_html(wording, moments[-1], PAPER)
    if sentence.characters:
        drawings["alignment"] = attention_html(wording, None, PAPER)
    if sentence.derivation:
        from smt.display.trees import derivation_html  # Only a syntax method needs its imports.

        drawings["tree"] = derivation_html(glossary, sentence)
    if sentence.steps:
        drawings["chart"] = convergence_html(sentence, moments, None)
    if sentence.stacks:
        stacks = Stacks(wording, trace.settings)
        drawings["stacks"] = stacks.overview_html(stacks.last)
    if sentence.rivals:
        drawings["nbest"] = nbest_html(wording, method)
    kept = [
        (moment, {option: [Mark(moment.number, moment.step.move)] for option in moment.subject})
        for moment in moments
        if moment.step and moment.fate is Fate.KEPT
    ]
    cards = cards_html(wording, method)
    return drawings | {"say": wording, "source": source, "cards": cards, "kept": kept}


def _workings(glossary: Glossary, trace: Trace, sentence: SentenceTrace) -> Markup:
    """What the page steps through, all at once: every stack, or every stage of a derivation."""
    if sentence.stacks:
        return Stacks(Wording(glossary, sentence), trace.settings).story_html()
    if sentence.characters:
        return characters_html(Wording(glossary, sentence), None)
    if has_a_vote(sentence.final):
        moments = moments_of(sentence)
        return votes_html(Wording(glossary, sentence), moments, moments[-1])
    if sentence.derivation:
        from smt.display.syntax import story_html

        return story_html(glossary, sentence)
    return Markup()


@cache
def _style(*names: str) -> Markup:
    sheets = "".join((ASSETS / name).read_text(encoding="utf-8") for name in names)
    return Markup(re.sub(r"\s*/\*.*?\*/", "", sheets, flags=re.DOTALL))


def nested_style(*names: str) -> Markup:
    """A template nests these rules in its own class, so the rest of a notebook is untouched."""
    return Markup(str(_style(*names)).replace(":root", "&"))


def _cell_style() -> Markup:
    return nested_style(
        "words.css", "drawings.css", "network.css", "trees.css", "beam.css", "notebook.css"
    )

"""Beam search as a check on refinement: a higher score there is a search error here."""

from smt.display.numbers import exact
from smt.methods import run
from smt.model.model import Model
from smt.result import Trace, gain
from smt.settings import Settings
from smt.ui import state
from smt.ui.translate.scores import formula_html
from smt.ui.translate.wording import Wording

_NAMES = ("refined", "beam")


def yardstick_html(model: Model, trace: Trace) -> str:
    if trace.settings.method != "phrases":
        return ""
    notes = []
    for ours, theirs in zip(trace.sentences, _beam(model, trace).sentences, strict=True):
        lead = gain(ours.final.score, theirs.final.score)
        if lead <= 0:
            continue
        notes.append(
            '<details class="note beam"><summary><span>Beam search found a higher score '
            f"({exact(lead, signed=True)}){' for the same words' * (theirs.text == ours.text)}"
            f"</span>{Wording(model.glossary, theirs).large(theirs.final.draft, small=True)}"
            '</summary><div class="halves"><p>So refinement made a <b>search error</b>: it stops '
            "where no single move helps, which need not be the top. A higher score is not always "
            f"a better translation.</p>{formula_html(ours.final, theirs.final, _NAMES)}</div>"
            "</details>"
        )
    return f'<div class="beams">{"".join(notes)}</div>' if notes else ""


def _beam(model: Model, trace: Trace) -> Trace:
    """Beam search has no chances and no seed, so it is kept while the sliders move."""
    settings = Settings("beam", weights=trace.settings.weights)
    return state.remembered(run, model, trace.source, settings, False)

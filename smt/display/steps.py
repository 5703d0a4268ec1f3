"""One moment of the search: told in plain English, scored, and found in the loop's pseudocode."""

import inspect
import re
from typing import NamedTuple

from markupsafe import Markup

from smt.decoding.moves import move_named
from smt.decoding.refine import refine
from smt.display.numbers import counted, written
from smt.display.outputs import first_draft_name
from smt.display.templating import macros
from smt.display.timeline import Fate, Moment
from smt.display.wording import Wording
from smt.result import UNDO, Step


class Line(NamedTuple):
    depth: int
    words: str


_COMMENTS = re.findall(r"^    ( *)# \d+ (.+)$", inspect.getsource(refine), re.MULTILINE)
PSEUDOCODE = [Line(len(indent) // 4, words) for indent, words in _COMMENTS]


def narration_html(wording: Wording, moments: list[Moment], now: Moment) -> Markup:
    name = first_draft_name(wording.sentence)
    return macros("steps.html").narration(wording, moments, now, name)


def step_html(wording: Wording, now: Moment) -> Markup:
    """The score behind this moment, and the line of the loop that it is at."""
    notes = live_notes(wording, now) if wording.sentence.passes else {}
    return macros("steps.html").step(wording, now, PSEUDOCODE, notes)


def live_notes(wording: Wording, now: Moment) -> dict[Line, str]:
    """What each line that led to this moment stands for just now. The last is running."""
    step, score = now.step, f"score {written(now.score, wording.sentence.final)}"
    if now.number == 0:
        notes = {"the given translation": score}
    elif step is None:
        notes = {"until": f"after {counted(now.pass_number, 'pass')}", "return": score}
    elif now.fate is Fate.BACK:
        line = "put it in anyway" if now.experiment else "go back"
        notes = {"repeat": f"pass {now.pass_number}", line: f"back to {score}"}
    else:
        offer, draft = (written(c.score, c) for c in (step.offers[0], step.current))
        label, place = move_named(step.move).label, wording.source(now.subject)
        notes = {
            "repeat": f"pass {now.pass_number}",
            "for each move": f"{label} at “{place}”" if place else label,
            "offers =": counted(len(step.offers), "offer"),
            "scores higher": f"{offer} > {draft}? {'yes' if step.gain > 0 else 'no'}",
        }
        if now.experiment:
            notes["put it in anyway"] = "done" if step.forced else "repairing around it"
    return {_line_with(words): note for words, note in notes.items()}


def _line_with(words: str) -> Line:
    return next(line for line in PSEUDOCODE if words in line.words)


def candidates_html(wording: Wording, moments: list[Moment], now: Moment, word: int) -> Markup:
    """Greedy's table for an English token, and the search's nearest weighing of alternatives."""
    about = [moment for moment in moments if moment.step and _rewords(moment.step, word)]

    def distance(moment: Moment) -> tuple[bool, bool, int]:
        """This step if it is about the word, or else the nearest that had a choice of offers."""
        has_choice = moment.step is not None and len(moment.step.offers) > 1
        return moment is not now, not has_choice, abs(moment.number - now.number)

    nearest = min(about, key=distance, default=None)
    return macros("history.html").word(wording, wording.sentence.choices[word], about, nearest, now)


def _rewords(step: Step, word: int) -> bool:
    is_about = any(option.start <= word < option.end for option in step.removed)
    return is_about and step.move != UNDO

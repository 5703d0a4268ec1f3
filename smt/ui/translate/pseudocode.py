"""The refinement loop's pseudocode, read from its own module, with the running line marked."""

import inspect
import re
from html import escape

from smt.decoding.moves import move_named
from smt.decoding.refine import refine
from smt.display.numbers import counted, written
from smt.ui.translate.timeline import Moment
from smt.ui.translate.wording import Wording

_COMMENTS = re.findall(r"^    ( *)# \d+ (.+)$", inspect.getsource(refine), re.MULTILINE)
LINES = [indent + words for indent, words in _COMMENTS]
FIRST_DRAFT, REPEAT, EACH_MOVE, OFFER, KEEP, GO_BACK, UNTIL, RETURN = range(1, 9)


def pseudocode_html(notes: dict[int, str]) -> str:
    """The loop, with a note beside some lines. The last of those is the one that is running."""
    rows = []
    for number, line in enumerate(LINES, 1):
        running = ' class="running" aria-current="step"' * (number == max(notes, default=0))
        depth = (len(line) - len(line.lstrip())) // 4
        note = f" <em>{notes[number]}</em>" if number in notes else ""
        rows.append(f'<li{running} style="--depth:{depth}">{escape(line.strip())}{note}</li>')
    return f'<ol class="pseudocode">{"".join(rows)}</ol>'


def live_notes(wording: Wording, moment: Moment) -> dict[int, str]:
    """What each line that led to this moment stands for just now."""
    step, score = moment.step, f"score {written(moment.score, wording.sentence.final)}"
    if step is None:
        passes = f"after {counted(moment.pass_number, 'pass')}"
        return {UNTIL: passes, RETURN: score} if moment.number else {FIRST_DRAFT: score}
    notes = {REPEAT: f"pass {moment.pass_number}"}
    if step.move == "undo":
        return notes | {GO_BACK: score}
    offer, draft = (written(c.score, c) for c in (step.offers[0], step.current))
    place = wording.english(*moment.subject)
    return notes | {
        EACH_MOVE: f"{move_named(step.move).label.lower()} at {place}",
        OFFER: counted(len(step.offers), "offer"),
        KEEP: f"{offer} &gt; {draft}? {'yes' if step.kept else 'no'}",
    }

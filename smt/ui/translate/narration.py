"""What happened at one moment of the search, in plain English."""

from smt.decoding.moves import move_named
from smt.display.numbers import counted, exact, written
from smt.result import Step
from smt.ui.translate.timeline import Moment
from smt.ui.translate.wording import Wording, badge


def narration_html(wording: Wording, moment: Moment) -> str:
    sentence, step = wording.sentence, moment.step
    if step:
        heading = f"Pass {moment.pass_number}, step {moment.number} of {len(sentence.steps)}"
        heading = f"<b>{heading}</b>{badge(step.move)}{verdict_html(step)}"
        story = story_html(wording, step)
    elif moment.number == 0:
        heading = f"<b>First draft</b><span>score {written(moment.score, sentence.first)}</span>"
        story = (
            "The search begins from your translation."
            if wording.began_as_yours
            else "Each English word takes its likeliest translation, and stays where it is."
        )
    else:
        kept = sum(step.kept for step in sentence.steps)
        heading = (
            f"<b>Finished</b><span>{counted(len(sentence.passes), 'pass')}, "
            f"{counted(len(sentence.steps), 'step')} tried, {kept} kept</span>"
        )
        story = f"{sentence.stop} Press Play to watch how it got here."
    return f'<div class="narration" role="status"><header>{heading}</header><p>{story}</p></div>'


def verdict_html(step: Step) -> str:
    kind, word = ("up", "✓ kept") if step.kept else ("down", "✗ rejected")
    return f'<span class="verdict {kind}">{word} {exact(step.gain, signed=True)}</span>'


def story_html(wording: Wording, step: Step) -> str:
    return move_named(step.move).narration(step, wording)

"""What happened at one moment of the search, in plain English."""

from smt.decoding.settings import Move
from smt.decoding.trace import Step
from smt.ui.markup import counted
from smt.ui.translate.numbers import exact, written
from smt.ui.translate.timeline import Moment, blocks, shifted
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
    """The step's best offer, told as done if it was kept and as tried if it was not."""
    old, new = step.current.changed, step.offers[0].changed
    gone, fresh = [p for p in old if p not in new], [p for p in new if p not in old]
    carried = old[0] in new or old[-1] in new  # past pieces that stayed as they were
    english, chinese = wording.english, wording.inline
    match step.move:
        case Move.RETRANSLATE:
            verbs = "Changed", "changing"
            rest = f"{english(*old)} from {chinese(*old)} to {chinese(*new)}"
        case Move.EMPTY:
            verbs = "Dropped", "dropping"
            rest = f"{chinese(*old)}, so that {english(*old)} becomes nothing"
        case Move.USAGE:
            verbs = "Took", "taking"
            rest = (
                f"{chinese(*new)} for {english(*old)}, as the commonest Chinese word to come next"
            )
        case Move.MERGE:
            # The phrase is the one new piece that lies within none of the old ones.
            phrase = next(
                p for p in fresh if not any(o.start <= p.start < p.end <= o.end for o in gone)
            )
            verbs = "Merged", "merging"
            rest = f"{english(phrase)} into one phrase, {chinese(phrase)}"
            rest += ", placed elsewhere" * carried
            if remains := [p for p in fresh if p is not phrase]:
                rest += f", leaving {english(*remains)} as {chinese(*remains)}"
        case Move.SPLIT:
            verbs = "Split", "splitting"
            halves = " and ".join(f"{english(p)} {chinese(p)}" for p in fresh)
            rest = f"{english(*gone)} into {halves}{', one placed elsewhere' * carried}"
        case Move.SWAP:
            left, right = (tuple(p for p in block if p.chinese) for block in blocks(step))
            verbs = "Swapped", "swapping"
            rest = f"{english(*left)} {chinese(*left)} and {english(*right)} {chinese(*right)}"
        case Move.SHIFT:
            left, right = blocks(step)
            verbs = "Moved", "moving"
            moved, way, past = (right, "ahead of", left)
            if shifted(step) == left:
                moved, way, past = (left, "behind", right)
            said = chinese(*moved) if any(p.chinese for p in moved) else "(now left unsaid)"
            rest = f"{english(*moved)} {said} {way} {english(*past)}"
            if fresh:
                rest += f", with {english(*fresh)} reworded as {chinese(*fresh)}"
        case Move.UNDO:
            return "This pass did not raise the sentence's score, so the best draft is taken back."
    return f"{verbs[0]} {rest}." if step.kept else f"Tried {verbs[1]} {rest}."

"""What a sweep found, in plain words, and never more than the numbers bear out."""

from html import escape
from typing import NamedTuple

from smt.evaluation.outcomes import MEASURES
from smt.evaluation.sweep import CHANCES, Effect
from smt.methods import METHODS, live_moves
from smt.settings import Settings
from smt.ui.charts.wording import number


class Finding(NamedTuple):
    kind: str  # "real", "noise" or "nothing"
    verdict: str
    reason: str


def finding(effect: Effect, parameter: str, measure: str, base: Settings, size: int) -> Finding:
    """`size` is the number of sentences."""
    label = MEASURES[measure]
    if parameter in CHANCES and parameter not in live_moves(base):
        has_move = parameter in METHODS[base.method].controls
        why = "Its move is switched off" if has_move else f"{METHODS[base.method].label} ignores it"
        return Finding("nothing", "Does nothing", f"{why}, so no translation changes.")
    changed = f"{effect.changed:,} of the {size:,} translations" if size > 1 else "the translation"
    if not effect.changed:
        same = "The translation is" if size == 1 else f"All {size:,} translations are"
        moved = f" {label} still moves by {_gap(effect.gap, measure)}." if effect.gap else ""
        verdict = "Changes no translation" if effect.gap else "Does nothing here"
        return Finding("nothing", verdict, f"{same} the same at every value.{moved}")
    if not effect.gap:
        return Finding("nothing", f"{label} does not move", f"Yet it changes {changed}.")
    high, low = (
        f"at {x:g} ({number(y, measure)})".replace("-", "−")
        for x, y in (effect.highest, effect.lowest)
    )
    seen = f"It changes {changed}. {label} is highest {high} and lowest {low}."
    if number(effect.highest[1], measure) == number(effect.lowest[1], measure):
        seen = f"It changes {changed}. {label} moves by only {_gap(effect.gap, measure)}."
    if effect.noise is None:
        return Finding("noise", "Needs more seeds", f"{seen} One seed cannot tell that from luck.")
    if not effect.noise:
        return Finding("real", "A real effect here", f"{seen} Every seed agrees.")
    luck = f"{seen} Seeds alone could open a gap of {_gap(effect.noise, measure)}."
    if effect.gap > effect.noise:
        return Finding("real", "A real effect here", luck)
    return Finding("noise", "Could be noise", luck)


def finding_html(title: str, found: Finding) -> str:
    return (
        f'<div class="finding {found.kind}"><div class="subject">{escape(title)}</div>'
        f'<div class="verdict">{escape(found.verdict)}</div><p>{escape(found.reason)}</p></div>'
    )


def _gap(gap: float, measure: str) -> str:
    """Never rounded to nothing."""
    return number(gap, measure) if gap >= 0.1 else f"{gap:.1g}"

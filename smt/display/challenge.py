"""A given translation against the decoder's. The ruling claims only what the search has proved."""

from collections.abc import Collection

from markupsafe import Markup

from smt.decoding.challenge import Challenge
from smt.decoding.forced import as_typed, in_any_script
from smt.display.numbers import parts
from smt.display.templating import macros
from smt.display.wording import Wording
from smt.result import Candidate, Draft, TranslationOption, gain


def ruling_html(
    wording: Wording, result: Challenge, given: str, clicked: Candidate | None = None
) -> Markup:
    """The verdict and the scores behind it. `clicked` is the visitor's own cut into phrases."""
    attempt, cause, respelt = result.attempt, "", ""
    if attempt:
        yours, its = parts(attempt), parts(result.decoder)
        lead = gain(result.decoder.score, attempt.score)
        cause = max(yours, key=lambda part: (yours[part] - its[part]) * lead)
        if in_any_script(attempt.text) != in_any_script(given):
            respelt = "punctuation"
        elif as_typed(attempt.text) != as_typed(given):
            respelt = "forms of the characters"
    return macros("challenge.html").ruling(wording, result, cause, respelt, clicked)


def board_html(
    wording: Wording,
    title: str,
    draft: Draft,
    chosen: int,
    alternatives: list[TranslationOption],
    actions: Collection[str],
) -> Markup:
    """A draft as phrases to click, with what can be done to the one at `chosen`."""
    html = macros("challenge.html")
    return html.board(wording.within(draft), title, draft, chosen, alternatives, actions)

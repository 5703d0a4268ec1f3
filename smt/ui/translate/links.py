"""A drawing of which English words became which Chinese, at one moment of the search."""

from collections.abc import Sequence
from itertools import accumulate

from smt.decoding.moves import move_named
from smt.display.words import PADDING, chinese_svg, text_svg, text_width, word_width
from smt.result import Draft, TranslationOption
from smt.ui.translate.timeline import Moment
from smt.ui.translate.wording import Wording

# In the drawing's own units, which are pixels when it has just enough room.
GAP, ENGLISH_SIZE = 6, 20
ENGLISH_BOTTOM, CHINESE_TOP, HEIGHT = 36, 104, 200
SMALLEST_SCALE = 0.75  # past this the drawing scrolls


def links_width(wording: Wording, *drafts: Draft) -> float:
    """Room for the English and for any of these drafts."""
    rows = [[_piece_width(wording, piece) for piece in draft] for draft in drafts]
    return max(sum(row) + GAP * len(row) for row in (_token_widths(wording), *rows))


def links_html(wording: Wording, moment: Moment, room: float = 0, chosen: int = 0) -> str:
    """`room` keeps the scale steady between steps. `chosen` counts English words from 1."""
    room = max(room, links_width(wording, moment.draft))
    token_widths = _token_widths(wording)
    token_lefts = _lefts(token_widths, room)
    widths = [_piece_width(wording, piece) for piece in moment.draft]
    subject = moment.subject
    shapes = []
    for piece, left, width in zip(moment.draft, _lefts(widths, room), widths, strict=True):
        kind = " subject" * (piece in subject) + " nothing" * (not piece.target)
        kind += " unknown" * wording.is_unknown(piece)
        begin = token_lefts[piece.start]
        span = token_lefts[piece.end - 1] + token_widths[piece.end - 1] - begin
        top, foot, middle = begin + span / 2, left + width / 2, (ENGLISH_BOTTOM + CHINESE_TOP) / 2
        curve = f"M{top:.0f} {ENGLISH_BOTTOM}C{top:.0f} {middle} {foot:.0f} {middle} {foot:.0f} "
        curve += str(CHINESE_TOP)
        shapes.append(
            f'<g class="link{kind}">'
            f'<path d="{curve}" style="d:path(\'{curve}\')" data-glide="curve {piece.start}"/>'
            f'<rect x="{begin:.0f}" y="2" width="{span:.0f}" height="{ENGLISH_BOTTOM - 2}" rx="7"/>'
            f'<g style="transform:translate({left:.0f}px,{CHINESE_TOP}px)" '
            f'data-glide="piece {piece.start}">'
            f'<rect width="{width:.0f}" height="{HEIGHT - CHINESE_TOP - 2}" rx="7"/>'
            f"{chinese_svg(wording.words(piece))}</g></g>"
        )
    for index, token in enumerate(wording.sentence.tokens):
        left, width = token_lefts[index], token_widths[index]
        shapes.append(
            f'<g class="token{" chosen" * (index + 1 == chosen)}" data-action="{index + 1}" '
            f'role="button" tabindex="0"><rect x="{left:.0f}" y="2" width="{width:.0f}" '
            f'height="{ENGLISH_BOTTOM - 2}" rx="7"/>'
            f"{text_svg(token.text, left + width / 2, 26, ENGLISH_SIZE, 'english')}</g>"
        )
    colour = move_named(moment.step.move).colour if moment.step else "none"
    return (
        f'<div class="scrolls"><svg class="links{" rejected" * moment.is_rejection}" '
        f'viewBox="0 0 {room:.0f} {HEIGHT}" aria-label="Links from the English to the Chinese" '
        f'style="--move:{colour};min-width:{room * SMALLEST_SCALE:.0f}px">'
        f"{''.join(shapes)}</svg></div>"
    )


def _lefts(widths: Sequence[float], room: float) -> list[float]:
    """Where each box begins, in a row that is centred."""
    margin = (room - sum(widths) - GAP * (len(widths) - 1)) / 2
    return list(accumulate((width + GAP for width in widths[:-1]), initial=margin))


def _token_widths(wording: Wording) -> list[float]:
    return [
        text_width(token.text, ENGLISH_SIZE) + 2 * PADDING + 4 for token in wording.sentence.tokens
    ]


def _piece_width(wording: Wording, piece: TranslationOption) -> float:
    return sum(map(word_width, wording.words(piece))) + 2 * PADDING

"""The visitor's draft as pieces to click: choose one, then retranslate, move or split it."""

from html import escape

from smt.decoding.scorer import Scorer
from smt.result import Draft, TranslationOption
from smt.ui import state
from smt.ui.clickable import clickable
from smt.ui.translate.attempt import write_draft
from smt.ui.translate.wording import Wording

MOST_CHOICES = 10


def board(wording: Wording, scorer: Scorer, draft: Draft, word: int) -> None:
    """The chosen piece is the one that covers the English token `word`."""
    at, piece = next((at, p) for at, p in enumerate(draft) if p.start <= word < p.end)
    before, after = draft[:at], draft[at + 1 :]
    options = _alternatives(scorer, piece)

    # Every draft that one click can lead to, by the name of that click.
    edits = {f"use {rank}": (*before, option, *after) for rank, option in enumerate(options)}
    if before:
        edits["left"] = (*before[:-1], piece, before[-1], *after)
    if after:
        edits["right"] = (*before, after[0], piece, *after[1:])
    if piece.end > piece.start + 1:
        edits["split"] = before + scorer.options.greedy()[piece.start : piece.end] + after

    def act(action: str) -> None:
        if action in edits:
            state.change_view(mine=write_draft(edits[action]))
        elif action.isdigit():
            state.change_view(word=int(action))

    pieces = "".join(
        _tile(wording, p, str(p.start + 1), p is piece, wording.source([p])) for p in draft
    )
    buttons = "".join(
        f'<button data-action="{action}"{" disabled" * (action not in edits)}>{label}</button>'
        for action, label in (
            ("left", "← Move left"),
            ("right", "Move right →"),
            ("split", "Split into words"),
        )
    )
    choices = "".join(
        _tile(wording, option, f"use {rank}", option.target == piece.target)
        for rank, option in enumerate(options)
    )
    html = (
        f'<h4>Yours <span>click a piece to change it</span></h4><div class="tiles yours">{pieces}'
        f'</div><div class="tools">{buttons}</div><h4>{wording.english(piece)} could be</h4>'
        f'<div class="tiles choices">{choices}</div>'
    )
    clickable(html, "board", act)


def _alternatives(scorer: Scorer, piece: TranslationOption) -> list[TranslationOption]:
    nothing = scorer.options.empty(piece.start) if piece.end == piece.start + 1 else None
    known = [option for option in scorer.options.every() if option[:2] == piece[:2]]
    known.sort(key=lambda option: -option.probability)
    pieces = filter(None, (*known[:MOST_CHOICES], nothing, piece))
    return list({option.target: option for option in pieces}.values())


def _tile(
    wording: Wording, piece: TranslationOption, action: str, chosen: bool, english: str = ""
) -> str:
    heading = f"<q>{escape(english)}</q>" if english else ""
    return (
        f'<button class="tile{" winner" * chosen}" data-action="{action}" '
        f'aria-pressed="{str(chosen).lower()}">{heading}'
        f"{wording.large((piece,), small=not english)}</button>"
    )

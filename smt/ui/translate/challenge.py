"""Challenge the decoder: the visitor's translation, scored against the decoder's."""

from html import escape

import streamlit as st

from smt.decoding.challenge import Challenge, Verdict
from smt.display.numbers import exact, parts
from smt.display.words import chinese_html
from smt.errors import InputError
from smt.methods import METHODS
from smt.model.model import Model
from smt.result import gain
from smt.settings import Settings
from smt.text.chinese import normalize
from smt.ui import state
from smt.ui.markup import plain
from smt.ui.translate.attempt import chinese_of, judge, scorer_for, write_draft
from smt.ui.translate.board import board
from smt.ui.translate.scores import formula_html, terms_html
from smt.ui.translate.wording import Wording

_NAMES = ("decoder's", "yours")


def challenge_tab(model: Model, settings: Settings, wording: Wording, word: int) -> None:
    sentence, mine = wording.sentence, state.current_view().mine
    row = st.container(horizontal=True, vertical_alignment="center")
    row.text_input(
        "Your translation",
        placeholder="Click the pieces below, or type a whole sentence in either Chinese script",
        label_visibility="collapsed",
        autocomplete="off",
        **state.bound("mine", chinese_of(mine), lambda new: state.change_view(mine=new.strip())),
    )
    row.button("Start again", disabled=not mine, on_click=lambda: state.change_view(mine=""))
    scorer = state.remembered(scorer_for, model, sentence, settings)
    try:
        result, draft = state.remembered(judge, scorer, sentence, mine)
    except InputError as error:
        st.error(plain(str(error)))
        return

    attempt = result.attempt
    can_refine = bool(mine) and attempt is not None and bool(METHODS[settings.method].moves)
    if row.button("Refine from here", type="primary", disabled=not can_refine) and attempt:
        state.change_view(start=write_draft(draft), mine="", step=0, tab="step")
        st.session_state["playing"] = True
        st.rerun()

    if attempt is None:
        typed = chinese_html(model.glossary, normalize(chinese_of(mine)))
        st.html(str(typed) + _ruling_html(wording, result))
        return
    board(wording, scorer, draft, word)
    if mine:
        scored = (result.decoder, attempt, _NAMES)
        st.html(
            f'<div class="halves"><div>{_ruling_html(wording, result)}</div>'
            f"{formula_html(*scored)}</div>{terms_html(*scored, shut=False)}"
        )


def _ruling_html(wording: Wording, result: Challenge) -> str:
    kind, theirs = "quiet", result.attempt
    if result.verdict is Verdict.UNDECIDED:
        story = "There are too many ways to build your sentence to try them all."
    elif theirs is None:
        story = "The model cannot write your sentence, so no search could have found it."
        if result.missing:
            words = ", ".join(wording.explained(word) for word in result.missing)
            story += f" No English word here can become {words} where you put it."
        if result.untranslated:
            words = ", ".join(f"<q>{escape(word)}</q>" for word in result.untranslated)
            story += f" Nothing in your sentence can stand for {words}."
    elif result.verdict is Verdict.TIE:
        story = "The model scores yours and the decoder's alike."
    else:
        lead = gain(result.decoder.score, theirs.score)
        yours, its = parts(theirs), parts(result.decoder)
        cause = escape(max(yours, key=lambda part: (yours[part] - its[part]) * lead))
        kind, side, moral = (
            ("up", "higher", "The model prefers yours, and the search missed it.")
            if result.verdict is Verdict.SEARCH_ERROR
            else ("down", "lower", "No better search would choose yours; only another model could.")
        )
        story = f"Yours scores {exact(abs(lead))} {side}, mostly for <b>{cause}</b>. {moral}"
    return (
        f'<div class="ruling {kind}" role="status"><b>{result.verdict.capitalize()}</b>'
        f"<p>{story}</p></div>"
    )

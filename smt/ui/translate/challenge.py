"""Challenge the decoder: the visitor's translation, typed or clicked, against the decoder's."""

import streamlit as st

from smt.decoding.scorer import Scorer
from smt.display.challenge import board_html, ruling_html
from smt.display.wording import Wording
from smt.errors import InputError
from smt.methods import METHODS
from smt.model.model import Model
from smt.result import Draft, SentenceTrace, TranslationOption
from smt.settings import Settings
from smt.ui import answers, state
from smt.ui.clickable import clickable
from smt.ui.markup import plain
from smt.ui.translate import attempt

MOST_ALTERNATIVES = 10


def challenge_tab(model: Model, settings: Settings, wording: Wording, word: int) -> None:
    sentence, view = wording.sentence, state.current_view()
    mine = attempt.by_sentence(view.mine, view.sentence).get(view.sentence, "")
    row = st.container(horizontal=True, vertical_alignment="center")
    row.text_input(
        "Your translation",
        placeholder="Click the phrases below, or type a whole sentence in either Chinese script",
        label_visibility="collapsed",
        autocomplete="off",
        **state.bound("mine", attempt.chinese_of(mine), _write),
    )
    row.button("Start again", disabled=not mine, on_click=_write, args=("",))
    scorer = state.remembered(attempt.scorer_for, model, sentence, settings)
    if not mine:
        _board(wording, "Yours", scorer, sentence.final.draft, word)
        return
    try:
        result, clicked = ruling_on(model, settings, sentence, mine)
    except InputError as error:
        st.error(plain(str(error)))
        return

    built = clicked or result.attempt or result.nearest
    draft = built.draft if built else ()
    label = "Refine from here" if result.attempt else "Refine from the nearest"
    if row.button(label, type="primary", disabled=not (draft and METHODS[settings.method].moves)):
        start = attempt.with_attempt(view.start, view.sentence, attempt.write_draft(draft))
        _write("")
        state.change_view(start=start, step=0, tab="step")
        st.session_state["playing"] = True
        st.rerun()
    # The ruling comes straight after what the visitor used: the text box, or the phrases.
    if not clicked:
        st.html(ruling_html(wording, result, attempt.chinese_of(mine)))
    if draft:
        title = "Yours" if result.attempt else "The nearest that the model can build"
        _board(wording, title, scorer, draft, word)
    if clicked:
        st.html(ruling_html(wording, result, attempt.chinese_of(mine), clicked))


def ruling_on(
    model: Model, settings: Settings, sentence: SentenceTrace, mine: str
) -> attempt.Ruling:
    return answers.answer(attempt.judge, model, settings, sentence.tokens, sentence.final, mine)


def _write(mine: str) -> None:
    view = state.current_view()
    state.change_view(mine=attempt.with_attempt(view.mine, view.sentence, mine.strip()))


def _board(wording: Wording, title: str, scorer: Scorer, draft: Draft, word: int) -> None:
    """The chosen phrase is the one that covers the English token `word`."""
    at, chosen = next((at, o) for at, o in enumerate(draft) if o.start <= word < o.end)
    before, after = draft[:at], draft[at + 1 :]
    alternatives = _alternatives(scorer, chosen)

    # Every draft that one click can lead to, by the name of that click.
    edits = {f"use {rank}": (*before, new, *after) for rank, new in enumerate(alternatives)}
    if before:
        edits["left"] = (*before[:-1], chosen, before[-1], *after)
    if after:
        edits["right"] = (*before, after[0], chosen, *after[1:])
    if chosen.end > chosen.start + 1:
        edits["split"] = before + scorer.options.greedy()[chosen.start : chosen.end] + after

    def act(action: str) -> None:
        if action in edits:
            _write(attempt.write_draft(edits[action]))
        elif action.isdigit():
            state.change_view(word=int(action))

    clickable(board_html(wording, title, draft, at, alternatives, edits), "board", act)


def _alternatives(scorer: Scorer, chosen: TranslationOption) -> list[TranslationOption]:
    nothing = scorer.options.empty(chosen.start) if chosen.end == chosen.start + 1 else None
    known = [option for option in scorer.options.every() if option[:2] == chosen[:2]]
    known.sort(key=lambda option: -option.probability)
    options = filter(None, (*known[:MOST_ALTERNATIVES], nothing, chosen))
    return list({option.target: option for option in options}.values())

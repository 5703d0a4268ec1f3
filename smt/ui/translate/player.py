"""Stepping through one sentence's search. It is a fragment, so a step translates nothing again."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from smt.display import history, network, steps
from smt.display.alignment import PHONE, PROJECTOR, SCREEN, Sheet, alignment_html, alignment_width
from smt.display.beam import Stacks
from smt.display.convergence import convergence_html
from smt.display.outputs import card_width, cards_html, nbest_html
from smt.display.timeline import Fate, Moment, moment_at, moments_of, neighbours
from smt.display.wording import Wording
from smt.methods import METHODS
from smt.model.model import Model
from smt.ui import state
from smt.ui.clickable import clickable
from smt.ui.translate.challenge import challenge_tab
from smt.ui.translate.other_methods import every_method_tab, stacks_of
from smt.ui.view import View

KEPT_MS, PASSING_MS = 2200, 700  # how long Play stays on a step
WIDEST_BESIDE_CHART = 760
# In Present, a card that takes two lines drops its readings, and a longer one its glosses too.
ONE_LINE, TWO_LINES = 860, 1500

_SCROLL_TO_TABS = """(function reveal(tries) {  // once the tab has been drawn
  const tabs = document.querySelector('.st-key-shown_tab:has(.hint, h4, .ruling)');
  tabs ? tabs.scrollIntoView() : tries && setTimeout(reveal, 200, tries - 1);
})(25)"""
_ATTENTION = (
    "A thick line shows where the network looked as it wrote a character. "
    "A full bar shows that it was sure."
)
_TAB_NAMES = {
    "step": "This step",
    "words": "Candidates",
    "swaps": "Swaps",
    "passes": "Passes",
    "experiments": "Experiments",
    "network": "Network",
    "nbest": "N-best",
    "methods": "Every method",
    "challenge": "Challenge the decoder",
}


@st.fragment
def player(model: Model, wording: Wording, made_for: View) -> None:
    view, sentence = _current_view(made_for), wording.sentence
    moments = moments_of(sentence)
    now = moment_at(moments, view.step if sentence.passes else None)
    word = min(view.word, len(sentence.tokens))
    if sentence.passes:
        _step_controls(wording, moments, now)
    stacks = stacks_of(model, wording) if sentence.stacks else None
    if stacks:
        _stack_controls(stacks)
        _stacks(stacks)
    if sentence.characters:
        _writing_controls(wording)
    with st.container():
        if sentence.characters:
            _attention(wording, SCREEN, PHONE)
            st.caption(_ATTENTION, text_alignment="center")
        # Until the last stack there is no translation to align, and its hypotheses need the room.
        elif not stacks or stacks.number_at(view.step) == stacks.last or view.tab == "words":
            _drawings(wording, moments, now, word)
    _tabs(model, wording, moments, now, word - 1, stacks)


def _drawings(wording: Wording, moments: list[Moment], now: Moment, word: int) -> None:
    view, sentence = state.current_view(), wording.sentence
    beside = bool(sentence.steps) and alignment_width(wording, SCREEN) <= WIDEST_BESIDE_CHART
    left, right = st.columns([3, 2]) if beside else (st.container(), st.container())
    with left.container(gap=None):
        chosen = word if view.tab == "words" else 0
        # Only the browser knows its width, so the style sheet shows one of these.
        both = "".join(alignment_html(wording, now, sheet, chosen) for sheet in (SCREEN, PHONE))
        clickable(both, "alignment", lambda click: state.change_view(word=int(click), tab="words"))
        st.caption("Click an English word to see its candidates.", text_alignment="center")
    if sentence.steps:
        with right:
            clickable(convergence_html(sentence, moments, now), "convergence", _go)


@st.fragment
def presentation(wording: Wording, made_for: View) -> None:
    """Only what the back row needs."""
    view, sentence = _current_view(made_for), wording.sentence
    moments = moments_of(sentence)
    now = moment_at(moments, view.step if sentence.passes else None)
    width = card_width(wording, view.phonetics, PROJECTOR.small)
    lines = 1 + (width > ONE_LINE) + (width > TWO_LINES)
    with st.container(key=f"overview_{lines}", horizontal=True):
        st.html(cards_html(wording, METHODS[view.settings.method]))
        if sentence.steps:
            clickable(convergence_html(sentence, moments, now), "convergence", _go)
    if sentence.stacks:
        stacks = Stacks(wording, view.settings)
        _stacks(stacks)
        _stack_controls(stacks)
        return
    if sentence.characters:
        _attention(wording, PROJECTOR, PHONE)
        _writing_controls(wording)
        return
    both = "".join(alignment_html(wording, now, sheet) for sheet in (PROJECTOR, PHONE))
    clickable(both, "alignment", lambda click: None)
    if sentence.passes:
        _step_controls(wording, moments, now)


def _current_view(made_for: View) -> View:
    """The browser's Back button can change what was drawn outside the fragment."""
    state.follow_url()
    view = state.current_view()
    if (view.start, view.sentence) != (made_for.start, made_for.sentence):
        st.rerun()
    return view


def _tabs(
    model: Model,
    wording: Wording,
    moments: list[Moment],
    now: Moment,
    word: int,
    stacks: Stacks | None,
) -> None:
    view = state.current_view()
    method = METHODS[view.settings.method]
    applies = {
        "swaps": bool(method.moves),
        "passes": bool(method.moves),
        "experiments": "experiments" in method.controls,
        "network": method.uses_the_network and bool(method.moves),
        "nbest": bool(method.moves or wording.sentence.rivals),
        "words": method.builds_from_options,
        "challenge": method.builds_from_options,
    }
    tabs = {name: tab for tab, name in _TAB_NAMES.items() if applies.get(tab, True)}
    tab = view.tab if applies.get(view.tab, True) else "step"
    name = _TAB_NAMES[tab]
    shown = state.bound("tab", name, lambda new: state.change_view(tab=tabs[new]), default=name)
    with st.tabs(list(tabs), **shown)[list(tabs).index(name)]:
        match tab:
            case "step" if stacks:
                number = stacks.number_at(view.step)
                html = stacks.stack_html(number)
                if number == stacks.last:
                    html += nbest_html(wording, method) + steps.step_html(wording, now)
                st.html(html)
            case "step" if wording.sentence.characters:
                html = network.characters_html(wording, network.written_at(wording, view.step))
                clickable(html, "characters", _go)
                st.html(steps.step_html(wording, now))
            case "step":
                st.html(network.vote_html(wording, now) + steps.step_html(wording, now))
            case "network":
                clickable(network.votes_html(wording, moments, now), "votes", _go)
            case "words":
                clickable(steps.candidates_html(wording, moments, now, word), "word", _go)
            case "swaps":
                clickable(history.swaps_html(wording, moments, now), "swaps", _go)
            case "passes":
                clickable(history.passes_html(wording, moments, now), "passes", _go)
            case "experiments":
                clickable(history.experiments_html(wording, moments, now), "stories", _go)
            case "nbest":
                st.html(nbest_html(wording, method))
            case "methods":
                every_method_tab(model, view.settings, wording)
            case "challenge":
                if stacks:
                    clickable(stacks.lost_html(), "lost", _open_stack)
                challenge_tab(model, view.settings, wording, word)
    # A projector has no room for the tabs, so one that is read by itself is scrolled to.
    if st.session_state.get("revealed") != tab and tab not in ("step", "words"):
        st.html(f"<script>/* {tab} */{_SCROLL_TO_TABS}</script>", unsafe_allow_javascript=True)
    st.session_state["revealed"] = tab


def _step_controls(wording: Wording, moments: list[Moment], now: Moment) -> None:
    view = state.current_view()
    narration = steps.narration_html(wording, moments, now)
    stay = PASSING_MS if now.fate is Fate.REJECTED else KEPT_MS
    back, forward = neighbours(moments, now, view.walk)
    under_buttons = _transport(now.number, back, forward, narration, stay)
    if not view.present:
        with under_buttons.container(horizontal=True, width="content"):
            _skips(view.walk, any(moment.is_in_lost_experiment for moment in moments))


def _stack_controls(stacks: Stacks) -> None:
    number = stacks.number_at(state.current_view().step)
    back, forward = max(number - 1, 0), min(number + 1, stacks.last)
    _transport(number, back, forward, stacks.narration_html(number), KEPT_MS)


def _writing_controls(wording: Wording) -> None:
    written = network.written_at(wording, state.current_view().step)
    end = len(wording.sentence.characters) + 1
    number = end if written is None else written
    narration = network.writing_html(wording, written)
    _transport(number, max(number - 1, 0), min(number + 1, end), narration, KEPT_MS)


def _attention(wording: Wording, *sheets: Sheet) -> None:
    written = network.written_at(wording, state.current_view().step)
    html = "".join(network.attention_html(wording, written, sheet) for sheet in sheets)
    clickable(html, "alignment", _go)


def _stacks(stacks: Stacks) -> None:
    view = state.current_view()
    html = stacks.overview_html(stacks.number_at(view.step), is_brief=view.present)
    if view.tab != "challenge":  # That tab tells of losses itself.
        html += stacks.lost_html()
    clickable(html, "stacks", _open_stack)


def _open_stack(number: str) -> None:
    _go(number)
    state.change_view(tab="step")


def _transport(now: int, back: int, forward: int, narration: str, stay_ms: int) -> DeltaGenerator:
    """The buttons, in the container that it returns. At the end, `forward` is `now`."""
    is_last = forward == now
    playing = st.session_state["playing"] = st.session_state.get("playing") and not is_last

    def play() -> None:
        st.session_state["playing"] = not playing
        if is_last:
            state.change_view(step=0)

    def advance(_: str) -> None:
        if st.session_state["playing"]:
            state.change_view(step=forward)

    with st.container(key="transport", horizontal=True, gap="medium"):
        controls = st.container(width="content", gap="xxsmall")
        with controls.container(horizontal=True, gap="xsmall", width="content", wrap=False):
            _button("First", "first_page", 0, now == 0)
            _button("Back", "chevron_left", back, now == 0, shortcut="Left")
            name, symbol = ("Pause", "pause") if playing else ("Play", "play_arrow")
            st.button(name, "play", icon=f":material/{symbol}:", type="primary", on_click=play)
            _button("Next", "chevron_right", forward, is_last, shortcut="Right")
            _button("Last", "last_page", None, is_last)
        clickable(narration, "narration", advance, stay_ms if playing else 0)
    return controls


def _skips(walk: str, has_losses: bool) -> None:
    def toggle(label: str, name: str, is_on: bool, otherwise: str, disabled: bool = False) -> None:
        shown = state.bound(
            name, is_on, lambda on: state.change_view(walk="kept" if on else otherwise)
        )
        st.toggle(label, disabled=disabled, **shown)

    toggle("Skip rejected steps", "walk", walk != "all", "all")
    if has_losses:
        toggle("Skip lost experiments", "losses", walk == "kept", "experiments", walk == "all")


def _button(
    name: str, symbol: str, step: int | None, disabled: bool, shortcut: str | None = None
) -> None:
    st.button(
        name,
        name.lower(),
        icon=f":material/{symbol}:",
        disabled=disabled,
        shortcut=shortcut,
        on_click=partial(_go, step),
    )


def _go(step: int | str | None) -> None:
    st.session_state["playing"] = False
    state.change_view(step=None if step is None else int(step))

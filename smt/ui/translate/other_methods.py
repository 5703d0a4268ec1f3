"""The sentence on show by the other methods: all of them in a tab, beam search as a check on
refinement, and refinement as a check on beam search."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from smt.decoding.beam import where_lost
from smt.decoding.decode import by_beam
from smt.display.beam import Lost, Stacks
from smt.display.network import summary_html
from smt.display.outputs import methods_html, search_error_html
from smt.display.timeline import moments_of
from smt.display.wording import Wording
from smt.errors import InputError
from smt.jobs.questions import Question, ask, live_settings
from smt.methods import METHODS, Method, run
from smt.model.model import Model
from smt.result import Candidate, Trace, gain
from smt.settings import Settings
from smt.ui import answers, state
from smt.ui.translate import attempt
from smt.ui.translate.challenge import ruling_on

AWAITED = "Translating…"
REDRAW_EVERY = 0.25  # seconds
CAN_WAIT = 1  # second, behind those whose whole page is waiting


def every_method_tab(model: Model, settings: Settings, wording: Wording) -> None:
    """The page waits for none of them: each is drawn when it is ready."""
    english = wording.source(wording.sentence.final.draft)
    questions = {
        name: state.remembered(_ask, model, english, _settings_for(method, settings), slot=name)
        for name, method in METHODS.items()
        if not method.from_chinese and name != settings.method
    }
    was_running = any(question.running for question in questions.values())

    @st.fragment(run_every=REDRAW_EVERY if was_running else None)
    def redraw() -> None:
        if was_running and not any(question.running for question in questions.values()):
            st.rerun()  # Only a run of the whole page stops the timer.
        found = {name: _so_far(question) for name, question in questions.items()}
        st.html(methods_html(wording, settings.method, found))

    redraw()


def _ask(model: Model, english: str, settings: Settings) -> Question[Trace]:
    return ask(run, model, english, settings, False, can_wait=CAN_WAIT)


def _so_far(question: Question[Trace]) -> Trace | str:
    question.attend()
    return AWAITED if question.running else question.error or question.answer()


def yardstick_html(model: Model, settings: Settings, wording: Wording) -> str:
    """If beam search scores higher by the very same score, refinement made a search error.
    With the network as a feature, the yardstick is the same loop without it."""
    ours = METHODS[settings.method]
    if ours.adds_to:
        trace = translated_by(METHODS[ours.adds_to], model, settings, wording)
        without = trace.text if isinstance(trace, Trace) else ""
        return summary_html(wording, moments_of(wording.sentence), without)
    for method in METHODS.values():
        if ours.moves and method.search is by_beam and method.score == ours.score:
            trace = translated_by(method, model, settings, wording)
            for theirs in trace.sentences if isinstance(trace, Trace) else ():
                if theirs.tokens == wording.sentence.tokens:  # or the scores are not comparable
                    return search_error_html(wording, theirs.final)
    return ""


def stacks_of(model: Model, wording: Wording) -> Stacks:
    sentence, settings = wording.sentence, state.current_view().settings
    scorer = state.remembered(attempt.scorer_for, model, sentence, settings)
    lost = []
    for whose, candidate in _others(model, wording):
        if candidate.text == sentence.text:  # The same words by another way are no loss.
            continue
        if loss := where_lost(sentence, candidate.draft, scorer.options, settings):
            lost.append(Lost(whose, candidate, loss))
    return Stacks(wording, settings, lost)


def _others(model: Model, wording: Wording) -> Iterator[tuple[str, Candidate]]:
    """The visitor's translation, and any by refinement that is better by the very same score."""
    sentence, view = wording.sentence, state.current_view()
    if mine := attempt.by_sentence(view.mine, view.sentence).get(view.sentence):
        with suppress(InputError):  # The Challenge tab says what is wrong with it.
            if found := ruling_on(model, view.settings, sentence, mine).challenge.attempt:
                yield "Your translation", found
    for method in METHODS.values():
        if method.moves and method.score == METHODS[view.settings.method].score:
            trace = translated_by(method, model, view.settings, wording)
            if isinstance(trace, Trace) and [s.tokens for s in trace.sentences] == [
                sentence.tokens
            ]:
                refined = trace.sentences[0].final
                if gain(sentence.final.score, refined.score) > 0:
                    yield f"The translation by {method.label}", refined


def translated_by(
    method: Method, model: Model, settings: Settings, wording: Wording
) -> Trace | str:
    """Its trace, or why it has none."""
    english = wording.source(wording.sentence.final.draft)
    try:
        return answers.translation(model, english, _settings_for(method, settings))
    except InputError as error:
        return str(error)


def _settings_for(method: Method, settings: Settings) -> Settings:
    """Only those that it reads, so that its trace is kept when any other changes."""
    own = live_settings(replace(settings, method=method.name))
    return own if method.score == METHODS[settings.method].score else replace(own, weights=())

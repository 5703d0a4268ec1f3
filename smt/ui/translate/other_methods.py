"""The sentence on show by the other methods: all of them in a tab, beam search as a check on
refinement, and refinement as a check on beam search."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from smt.decoding.beam import where_lost
from smt.decoding.decode import by_beam
from smt.decoding.scorer import Scorer
from smt.display.beam import Lost, Stacks
from smt.display.network import summary_html
from smt.display.outputs import methods_html, search_error_html
from smt.display.timeline import moments_of
from smt.display.wording import Wording
from smt.errors import InputError
from smt.methods import METHODS, Method, live_controls, run
from smt.model.model import Model
from smt.result import Candidate, Trace, gain
from smt.settings import Settings
from smt.ui import state
from smt.ui.translate import attempt


def every_method_html(model: Model, settings: Settings, wording: Wording) -> str:
    others = (m for m in METHODS.values() if not m.from_chinese and m.name != settings.method)
    found = {method.name: translated_by(method, model, settings, wording) for method in others}
    return methods_html(wording, settings.method, found)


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
    for whose, candidate in _others(model, wording, scorer):
        if candidate.text == sentence.text:  # The same words by another way are no loss.
            continue
        if loss := where_lost(sentence, candidate.draft, scorer.options, settings):
            lost.append(Lost(whose, candidate, loss))
    return Stacks(wording, settings, lost)


def _others(model: Model, wording: Wording, scorer: Scorer) -> Iterator[tuple[str, Candidate]]:
    """The visitor's translation, and any by refinement that is better by the very same score."""
    sentence, view = wording.sentence, state.current_view()
    if mine := attempt.by_sentence(view.mine, view.sentence).get(view.sentence):
        with suppress(InputError):  # The Challenge tab says what is wrong with it.
            if found := state.remembered(attempt.judge, scorer, sentence, mine).attempt:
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
    """Its trace, or why it has none. It is kept until a setting changes that the method reads."""
    live = live_controls(replace(settings, method=method.name))
    own = Settings(method.name, **{name: v for name, v in vars(settings).items() if name in live})
    if method.score != METHODS[settings.method].score:
        own = replace(own, weights=())
    english = wording.source(wording.sentence.final.draft)
    latest = state.remembered(_traces_of, model, english)
    if method.name not in latest or latest[method.name].settings != own:
        try:
            latest[method.name] = run(model, english, own, record=False)
        except InputError as error:
            return str(error)
    return latest[method.name]


def _traces_of(model: Model, english: str) -> dict[str, Trace]:
    return {}

"""Beam search on the first page: its stacks, and the translations that it lost."""

from collections.abc import Iterator
from contextlib import suppress

from smt.decoding.beam import where_lost
from smt.decoding.scorer import Scorer
from smt.display.beam import Lost, Stacks
from smt.display.wording import Wording
from smt.errors import InputError
from smt.methods import METHODS
from smt.model.model import Model
from smt.result import Candidate, Trace, gain
from smt.ui import state
from smt.ui.translate import attempt
from smt.ui.translate.rivals import translated_by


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

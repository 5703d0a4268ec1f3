"""Whole translations: the first draft beside the output, the n-best list, and every method."""

from collections.abc import Mapping
from itertools import chain

from markupsafe import Markup

from smt.display.templating import macros
from smt.display.wording import Mark, Wording
from smt.display.words import text_width, word_width
from smt.methods import METHODS, Method
from smt.model.glossary import Word
from smt.result import Candidate, Draft, SentenceTrace, Trace, TranslationOption


def marks_of(sentence: SentenceTrace) -> dict[TranslationOption, list[Mark]]:
    """For each changed phrase of the output, the step that wrote it and the last that moved it.

    A search that takes no steps has none to credit, so its changed phrases have an empty list.
    """
    if sentence.characters:  # It has no phrases, and owes nothing to the first draft.
        return {}
    if not sentence.passes:
        first = {option[:3] for option in sentence.first.draft}
        return {option: [] for option in sentence.final.draft if option[:3] not in first}
    marks = {}
    for option, credit in zip(sentence.final.draft, sentence.credits, strict=True):
        if steps := [Mark(number, step.move) for number, step in filter(None, credit)]:
            marks[option] = list(dict.fromkeys(steps))
    return marks


def first_draft_name(sentence: SentenceTrace) -> str:
    if not sentence.choices:  # Nothing was recorded.
        return "First draft"
    greedy = [choices[0][:3] for choices in sentence.choices]
    return "Greedy" if [option[:3] for option in sentence.first.draft] == greedy else "Your draft"


def cards_html(wording: Wording, method: Method) -> Markup:
    """One sentence, before and after its search."""
    sentence, marks = wording.sentence, marks_of(wording.sentence)
    moves = dict.fromkeys(mark.move for steps in marks.values() for mark in steps)
    name = first_draft_name(sentence)
    return macros("outputs.html").cards(wording, method, name, marks, moves)


def card_width(wording: Wording, phonetics: str, small: int) -> float:
    """About how wide the longer of the two drafts is on one line, with readings of this size."""

    def width(word: Word) -> float:
        zhuyin = text_width(word.zhuyin, small) if phonetics == "zhuyin" else 0
        return max(word_width(word, small), text_width(word.gloss, small), zhuyin) + 4

    drafts = wording.sentence.first.draft, wording.sentence.final.draft
    return max(sum(map(width, chain.from_iterable(wording.words(draft)))) for draft in drafts)


def sentences_html(wording: Wording, trace: Trace, chosen: int) -> Markup:
    """Each sentence of a text with its translation. A click names one, counting from 1."""
    return macros("outputs.html").sentences(wording, trace.sentences, chosen)


def notes_html(trace: Trace) -> Markup:
    return macros("outputs.html").notes(trace.notes)


def lesson_html(lesson: str, reference: Markup) -> Markup:
    return macros("outputs.html").lesson(lesson, reference)


def search_error_html(wording: Wording, beam: Candidate) -> Markup:
    """Beam search as a check on refinement. Nothing, unless it scores higher."""
    is_forced = any(experiment.is_kept for experiment in wording.sentence.experiments)
    return macros("outputs.html").search_error(wording, beam, is_forced)


def nbest_html(wording: Wording, method: Method) -> Markup:
    return macros("outputs.html").nbest(wording, method)


def methods_html(wording: Wording, chosen: str, found: Mapping[str, Trace | str]) -> Markup:
    """The sentence by every method: `found` has each other one's trace, or why it has none."""
    rows: list[tuple[Method, Draft | str]] = []
    for name, method in METHODS.items():
        if name == chosen:
            rows.append((method, wording.sentence.final.draft))
        elif isinstance(trace := found.get(name), Trace):
            rows.append((method, tuple(o for one in trace.sentences for o in one.final.draft)))
        elif trace:
            rows.append((method, trace))
    return macros("outputs.html").methods(wording, METHODS[chosen], rows)

"""A lesson in alignment: one iteration of EM as heat maps, and the phrases that follow from it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from smt.display.templating import render
from smt.display.words import word_html
from smt.model.glossary import Glossary, Word
from smt.model.table import LONGEST_PHRASE
from smt.training.alignment import IBM1_ITERATIONS, POSTERIOR_THRESHOLD
from smt.training.classroom import (
    Iteration,
    Kind,
    SentencePair,
    agreement,
    history,
    phrase_pairs,
    sides,
)
from smt.training.hmm import LONGEST_JUMP

ITERATIONS = 12
NULL = "NULL"  # English words are lower case, so none is taken for it
JUMPS_SHOWN = range(-3, 5)
MOST_PHRASES = 60
LEAST_FERTILITY = 0.05  # for a number of words to get a column


class Lesson(NamedTuple):
    pairs: tuple[SentencePair, ...]
    use_null: bool
    kind: Kind
    number: int  # of the iteration on show, from 1

    def steps(self, reverse: bool = False) -> list[Iteration]:
        return _history(self.pairs, self.kind, self.use_null, reverse)

    def step(self, reverse: bool = False) -> Iteration:
        return self.steps(reverse)[self.number - 1]


@lru_cache(maxsize=64)
def _history(
    pairs: tuple[SentencePair, ...], kind: Kind, use_null: bool, reverse: bool
) -> list[Iteration]:
    # One more, since only the next E step finds the last table's likelihood.
    return history(*sides(pairs), kind, ITERATIONS + 1, use_null, reverse)


def iteration_html(glossary: Glossary, lesson: Lesson, followed: str) -> Markup:
    """The worked numbers are those of the `followed` English word, or else of the second word."""
    english, chinese = (list(side.vocabulary) for side in sides(lesson.pairs))
    null = [NULL] if lesson.use_null else []
    sources, step = english + null, lesson.step()
    if followed not in sources:
        followed = english[:2][-1]
    # The translation that it ends with, so that the example stays put from one step to the next.
    source = sources.index(followed)
    target = int(lesson.steps()[-1].table[:, source].argmax())
    word = chinese[target]
    together = [followed in (*p.english, NULL) and word in p.chinese for p in lesson.pairs]
    fertility = None
    if step.fertility is not None:
        likely = np.flatnonzero(step.fertility.max(axis=1) >= LEAST_FERTILITY)
        fertility = step.fertility[: max(2, likely[-1]) + 1]
    jumps = None if step.jumps is None else step.jumps[np.array(JUMPS_SHOWN) + LONGEST_JUMP]
    headings = _headings(glossary, lesson.pairs)
    return render(
        "iteration.html",
        lesson=lesson,
        step=step,
        Kind=Kind,
        english=english,
        null=null,
        columns=[headings[word] for word in chinese],
        pair_headings=[[headings[word] for word in pair.chinese] for pair in lesson.pairs],
        followed=followed,
        word=word,
        cell=(target, source),
        example=together.index(True),
        fertility=fertility,
        jumps=jumps,
        jumps_shown=JUMPS_SHOWN,
        first_iterations=IBM1_ITERATIONS,
    )


def extraction_html(glossary: Glossary, lesson: Lesson, number: int) -> Markup:
    """One pair's alignment in both directions, their symmetrisation, and its phrase pairs."""
    alignment = agreement(lesson.pairs, number, lesson.step(), lesson.step(reverse=True))
    headings = _headings(glossary, lesson.pairs)
    return render(
        "extraction.html",
        pair=lesson.pairs[number],
        columns=[headings[word] for word in lesson.pairs[number].chinese],
        alignment=alignment,
        phrases=phrase_pairs(alignment.kept),
        most=MOST_PHRASES,
        threshold=POSTERIOR_THRESHOLD,
        longest=LONGEST_PHRASE,
    )


@lru_cache(maxsize=64)
def _headings(glossary: Glossary, pairs: tuple[SentencePair, ...]) -> dict[str, Markup]:
    """Each Chinese word as it is read in the first pair that has it."""
    headings: dict[str, Markup] = {}
    for english, chinese in pairs:
        annotated = glossary.annotate(chinese, [" ".join(english)] * len(chinese))
        for text, parts in zip(chinese, annotated, strict=True):
            pinyin = " ".join(part.pinyin for part in parts if part.pinyin)
            gloss = " ".join(part.gloss for part in parts if part.gloss)
            headings.setdefault(text, word_html(Word(text, pinyin, gloss)))
    return headings

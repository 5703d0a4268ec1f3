"""A lesson in alignment: an iteration of EM as lines or heat maps, and the phrases that follow."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from smt.display.symbols import Column, row_of, whole_words
from smt.display.templating import render
from smt.display.words import text_width, word_html
from smt.model.glossary import Glossary
from smt.model.table import LONGEST_PHRASE
from smt.training.alignment import IBM1_ITERATIONS, POSTERIOR_THRESHOLD
from smt.training.classroom import (
    AVERAGE,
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
MOST_PHRASES, MOST_TRANSLATIONS = 60, 6
LEAST_FERTILITY = 0.05  # for a number of words to get a column


class Lesson(NamedTuple):
    pairs: tuple[SentencePair, ...]
    use_null: bool
    kind: Kind
    number: int  # of the iteration on show, from 1

    def steps(self, reverse: bool = False) -> list[Iteration]:
        return _history(self.pairs, self.kind, self.use_null, reverse)

    @property
    def null(self) -> list[str]:
        return [NULL] if self.use_null else []

    def word_to_follow(self, wanted: str) -> str:
        """That English word if the corpus has it, or else the corpus's second."""
        english = list(dict.fromkeys(word for pair in self.pairs for word in pair.english))
        return wanted if wanted in english + self.null else english[:2][-1]

    def step(self, reverse: bool = False) -> Iteration:
        return self.steps(reverse)[self.number - 1]


@lru_cache(maxsize=64)
def _history(
    pairs: tuple[SentencePair, ...], kind: Kind, use_null: bool, reverse: bool
) -> list[Iteration]:
    # One more, since only the next E step finds the last table's likelihood.
    return history(*sides(pairs), kind, ITERATIONS + 1, use_null, reverse)


def links_html(glossary: Glossary, lesson: Lesson, followed: str) -> Markup:
    """Each pair with its alignment's chances as lines, and the `followed` word's translations."""
    english, chinese = (list(side.vocabulary) for side in sides(lesson.pairs))
    followed, step = lesson.word_to_follow(followed), lesson.step()
    chances = step.table[:, (english + lesson.null).index(followed)]
    # In the corpus's order, so that a bar stays put from one step to the next.
    likeliest = sorted(np.argsort(-chances, kind="stable")[:MOST_TRANSLATIONS])
    headings = _headings(glossary, lesson.pairs)
    drawings = [
        (
            _english_columns([*pair.english, *lesson.null]),
            row_of(glossary, [[word] for word in pair.chinese], 0, 84),
            posteriors.T.tolist(),
        )
        for pair, posteriors in zip(lesson.pairs, step.posteriors, strict=True)
    ]
    return render(
        "links.html",
        kind=lesson.kind,
        Kind=Kind,
        drawings=drawings,
        followed=followed,
        translations=[(headings[chinese[at]], chances[at]) for at in likeliest if chances[at]],
    )


def _english_columns(words: list[str]) -> list[Column]:
    widths = [text_width(word, 22) + 14 for word in words]
    return list(map(Column, words, accumulate(widths, initial=0.0), widths, strict=False))


def iteration_html(glossary: Glossary, lesson: Lesson, followed: str) -> Markup:
    """Every number of one iteration, with those of the `followed` English word worked out."""
    english, chinese = (list(side.vocabulary) for side in sides(lesson.pairs))
    sources, step = english + lesson.null, lesson.step()
    followed = lesson.word_to_follow(followed)
    # The translation that it ends with, so that the example stays put from one step to the next.
    source = sources.index(followed)
    target = int(lesson.steps()[-1].table[:, source].argmax())
    word = chinese[target]
    together = [followed in (*p.english, NULL) and word in p.chinese for p in lesson.pairs]
    fertility = None
    if step.fertility is not None:
        likely = np.flatnonzero(step.fertility.max(axis=1) >= LEAST_FERTILITY)
        fertility = step.fertility[: max(2, int(likely[-1])) + 1]
    jumps = None if step.jumps is None else step.jumps[np.array(JUMPS_SHOWN) + LONGEST_JUMP]
    headings = _headings(glossary, lesson.pairs)
    return render(
        "iteration.html",
        lesson=lesson,
        step=step,
        Kind=Kind,
        english=english,
        null=lesson.null,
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


def extraction_html(
    glossary: Glossary, lesson: Lesson, number: int, way: str = AVERAGE, detail: bool = False
) -> Markup:
    """One pair's alignment in both directions, their symmetrisation, and its phrase pairs."""
    alignment = agreement(lesson.pairs, number, lesson.step(), lesson.step(reverse=True), way=way)
    headings = _headings(glossary, lesson.pairs)
    return render(
        "extraction.html",
        pair=lesson.pairs[number],
        columns=[headings[word] for word in lesson.pairs[number].chinese],
        alignment=alignment,
        way=way,
        detail=detail,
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
        for word in whole_words(glossary, chinese, " ".join(english)):
            headings.setdefault(word.text, word_html(word))
    return headings

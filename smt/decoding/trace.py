"""The record of a search: every step, every candidate, and the numbers that decided.

    Trace -> SentenceTrace -> Pass -> Step -> Candidate -> Term

Pages, the command line and the tests read a trace and compute nothing of their own.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from smt.decoding.settings import FROM_CHINESE, Move, Settings
from smt.text.characters import join
from smt.text.english import Token


class Origin(StrEnum):
    """Where a piece's Chinese came from."""

    TABLE = "table"  # training saw it beside this English
    LEMMA = "lemma"  # training saw it beside another form of this word
    DICTIONARY = "dictionary"
    EMPTY = "empty"  # the word is translated to nothing
    USAGE = "usage"  # it is the commonest follower of the Chinese word before it
    UNKNOWN = "unknown"  # the English is copied as typed
    RULE = "rule"  # a date, an amount or a title, written by rule
    INSERTED = "inserted"  # the tree channel added it, for no English word


class Piece(NamedTuple):
    """The translation of the English tokens `start` up to `end`, with the counts behind it."""

    start: int
    end: int
    chinese: str
    origin: Origin
    probability: float  # P(this Chinese | this English)
    count: float  # type: ignore[assignment]  # how often training linked the two, by weight
    english_count: float  # how often it saw the English
    values: tuple[float, ...]  # the terms that need no neighbours, before weighting
    score: float  # their weighted sum
    linking: Any = None  # what its scorer needs in order to join it to neighbours


Draft = tuple[Piece, ...]
"""A whole translation: pieces in Chinese order that cover each English token once."""


def text_of(draft: Draft) -> str:
    return join(piece.chinese for piece in draft)


def says_something(draft: Draft) -> bool:
    """False if only punctuation is left, which no score may excuse."""
    return any(character.isalnum() for piece in draft for character in piece.chinese)


def gain(before: float, after: float) -> float:
    """The rise in a score, rounded so that floating-point noise is never taken for one."""
    return round(after - before, 11 if abs(before) > 1e-3 else 30)


class Term(NamedTuple):
    """One named part of a score. `smt.decoding.terms.TERMS` explains each name."""

    name: str
    weight: float
    value: float

    @property
    def score(self) -> float:
        return self.weight * self.value


class Candidate(NamedTuple):
    """A draft that was weighed. Its score is the sum of its terms' scores."""

    draft: Draft
    changed: Draft  # the run of pieces that the step was about
    score: float
    names: tuple[str, ...]
    weights: tuple[float, ...]
    values: tuple[float, ...]

    @property
    def text(self) -> str:
        return text_of(self.draft)

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(map(Term, self.names, self.weights, self.values))

    def as_dict(self) -> dict[str, Any]:
        terms = {term.name: term.score for term in self.terms}
        return {"text": self.text, "score": self.score, "terms": terms}


class Step(NamedTuple):
    """One move tried at one place: the draft as it stood against the move's offers.

    Candidates carry the score that judged them. That is the whole sentence's, except where
    `additive` judges a word by its trigram or a swap by its bigram.
    """

    move: Move
    current: Candidate
    offers: tuple[Candidate, ...]  # best first
    kept: bool  # whether the best offer replaced the current draft
    score: float  # the whole sentence's, after this step

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return (self.current, *self.offers)

    @property
    def word(self) -> int:
        """The first English token that the step was about."""
        return self.current.changed[0].start

    @property
    def draft(self) -> Draft:
        """The sentence after this step."""
        return self.offers[0].draft if self.kept else self.current.draft

    @property
    def gain(self) -> float:
        """By how much the best offer beat the current draft. It is kept when this is above 0."""
        return gain(self.current.score, self.offers[0].score)

    def as_dict(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "word": self.word,
            "current": self.current.as_dict(),
            "offers": [offer.as_dict() for offer in self.offers],
            "kept": self.kept,
            "gain": self.gain,
            "text": text_of(self.draft),
            "score": self.score,
        }


class Pass(NamedTuple):
    """One round of every move at every place."""

    number: int  # from 1
    steps: tuple[Step, ...]
    improved: bool
    score: float  # the whole sentence's, after this pass

    def as_dict(self) -> dict[str, Any]:
        return self._asdict() | {"steps": [step.as_dict() for step in self.steps]}


class Stop(StrEnum):
    """Why a search ended, in words for the reader."""

    ONE_SHOT = "The translation was decided at once, with no passes."
    CONVERGED = "A whole pass did not raise the score, and the next would be the same."
    IDLE = "Several passes in a row did not raise the score."
    PASS_LIMIT = "The limit on passes was reached."


class Derivation(Protocol):
    """How a method that works on trees reached its output."""

    def as_dict(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class SentenceTrace:
    """The search for one sentence. With recording off, its passes hold no steps."""

    tokens: tuple[Token, ...]
    first: Candidate  # where the search began: the greedy draft, unless one was given
    passes: tuple[Pass, ...]
    final: Candidate
    stop: Stop
    # Each token's table of word translations, likeliest first: what greedy chose from.
    choices: tuple[tuple[Piece, ...], ...] = ()
    derivation: Derivation | None = None
    rivals: tuple[Candidate, ...] = ()  # the runners-up of a method that has no steps

    @property
    def text(self) -> str:
        return self.final.text

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for one_pass in self.passes for step in one_pass.steps)

    @property
    def unknown(self) -> tuple[str, ...]:
        """The words that passed through as typed."""
        copied = (piece for piece in self.final.draft if piece.origin is Origin.UNKNOWN)
        return tuple(piece.chinese for piece in copied if self.tokens[piece.start].is_word)

    def as_dict(self) -> dict[str, Any]:
        pieces = [
            {"start": p.start, "end": p.end, "chinese": p.chinese, "origin": p.origin}
            for p in self.final.draft
        ]
        return {
            "tokens": [token.text for token in self.tokens],
            "first": self.first.as_dict(),
            "final": self.final.as_dict() | {"pieces": pieces},
            "pass_count": len(self.passes),
            "stop": self.stop,
        } | ({"derivation": self.derivation.as_dict()} if self.derivation else {})


@dataclass(frozen=True)
class Trace:
    """The translation of one input, sentence by sentence."""

    source: str
    settings: Settings
    sentences: tuple[SentenceTrace, ...]
    notes: tuple[str, ...] = ()  # what the reader should know, such as words left untranslated

    @property
    def text(self) -> str:
        write = " ".join if self.settings.method in FROM_CHINESE else join
        return write(sentence.text for sentence in self.sentences)

    @property
    def passes(self) -> tuple[Pass, ...]:
        """Each sentence's passes in turn."""
        return tuple(one_pass for sentence in self.sentences for one_pass in sentence.passes)

    def as_dict(self) -> dict[str, Any]:
        """The trace as JSON's types."""
        return {
            "source": self.source,
            "text": self.text,
            "settings": self.settings.as_dict(),
            "notes": list(self.notes),
            "sentences": [sentence.as_dict() for sentence in self.sentences],
            "passes": [
                {"sentence": index} | one_pass.as_dict()
                for index, sentence in enumerate(self.sentences)
                for one_pass in sentence.passes
            ],
        }

"""What a search needs to know about one sentence: the pieces on offer, and a draft's score."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from operator import mul
from typing import ClassVar, NamedTuple

from smt.decoding.settings import Move
from smt.decoding.trace import Candidate, Draft, Origin, Piece
from smt.decoding.vocabulary import Choice, empty_choice, usage_choice, word_choices
from smt.model.model import Model
from smt.text.english import Token


class Edit(NamedTuple):
    """Put `pieces` in the place of `draft[first:last]`."""

    first: int
    last: int
    pieces: Draft

    def apply(self, draft: Draft) -> Draft:
        return draft[: self.first] + self.pieces + draft[self.last :]


NO_EDIT = Edit(0, 0, ())


class Scorer(ABC):
    """Scores edits to the draft that it holds. A subclass gives the terms of the score."""

    names: ClassVar[tuple[str, ...]]  # a piece's own terms come first

    def __init__(self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float]) -> None:
        self.model, self.tokens = model, tokens
        self.weights = tuple(weights[name] for name in self.names)
        self.draft: Draft = ()
        self.score = 0.0

    @abstractmethod
    def own_values(self, start: int, end: int, choice: Choice) -> tuple[float, ...]:
        """The terms of a piece that do not depend on its neighbours."""

    @abstractmethod
    def hold(self, draft: Draft) -> None:
        """Make `draft` the one that edits apply to, and set `score` to the whole sentence's."""

    @abstractmethod
    def judge(self, move: Move | None, edit: Edit) -> float:
        """The score by which `move` weighs an edit; with no move, the whole sentence's."""

    @abstractmethod
    def explain(self, move: Move | None, edit: Edit) -> Candidate:
        """`judge`, with the terms that make up the score."""

    def standing(self, move: Move, rival: Edit) -> float:
        """The score that `rival` must beat."""
        return self.score

    def piece(self, start: int, end: int, choice: Choice) -> Piece:
        entry, origin = choice
        values = self.own_values(start, end, choice)
        return Piece(
            start,
            end,
            entry.chinese,
            origin,
            math.exp(entry.forward),
            entry.count,
            entry.english_count,
            values,
            sum(map(mul, self.weights, values)),
        )

    def choices(self, word: int) -> Draft:
        """A token's word-for-word translations, likeliest first."""
        choices = word_choices(self.model, self.tokens[word])
        return tuple([self.piece(word, word + 1, choice) for choice in choices])

    def greedy(self) -> Draft:
        """The likeliest translation of each word, in English order."""
        likeliest = (word_choices(self.model, token)[0] for token in self.tokens)
        return tuple(self.piece(word, word + 1, choice) for word, choice in enumerate(likeliest))

    def options(self, start: int, end: int) -> Draft:
        """What retranslation may offer for a span, most promising first. Never empty Chinese."""
        return self.choices(start) if end == start + 1 else ()

    def empty(self, word: int) -> Piece | None:
        """The empty translation, if this word can mean nothing."""
        choice = empty_choice(self.model, self.tokens[word])
        return choice and self.piece(word, word + 1, choice)

    def usage(self, piece: Piece, before: str) -> Piece | None:
        """`piece` translated as the commonest follower of the Chinese word `before`."""
        if piece.origin is Origin.UNKNOWN:  # A name or a number must not be talked away.
            return None
        choice = usage_choice(self.model, before)
        if choice is None:
            return None
        listed = (p for p in self.options(piece.start, piece.end) if p.chinese == choice[0].chinese)
        return next(listed, None) or self.piece(piece.start, piece.end, choice)

    def last_word(self, chinese: str) -> str:
        return chinese

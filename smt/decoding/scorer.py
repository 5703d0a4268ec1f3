"""What a search needs to know about one sentence: the pieces on offer, and a draft's score."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from operator import mul
from typing import Any, ClassVar, NamedTuple

from smt.decoding.settings import Move
from smt.decoding.trace import Candidate, Draft, Origin, Piece
from smt.decoding.vocabulary import Choice, empty_choice, must_be_said, usage_choice, word_choices
from smt.model.model import Model
from smt.text.english import Token

Link = tuple[float, Any, tuple[float, ...]]
"""What adding a piece gives: its score, the next state, and the values of its linking terms."""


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
    start: Hashable = None  # the state before the first piece

    def __init__(self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float]) -> None:
        self.model, self.tokens = model, tokens
        self.weights = tuple(weights[name] for name in self.names)
        self.draft: Draft = ()
        self.score = 0.0
        self._choices: dict[int, Draft] = {}

    @abstractmethod
    def piece(self, start: int, end: int, choice: Choice) -> Piece:
        """A translation of a span, with the terms that do not depend on its neighbours."""

    @abstractmethod
    def hold(self, draft: Draft) -> float:
        """Make `draft` the one that edits apply to. Sets and returns `score`, the sentence's."""

    @abstractmethod
    def judge(self, move: Move | None, edit: Edit) -> float:
        """The score by which `move` weighs an edit; with no move, the whole sentence's."""

    @abstractmethod
    def explain(self, move: Move | None, edit: Edit) -> Candidate:
        """`judge`, with the terms that make up the score."""

    def standing(self, move: Move, rival: Edit) -> float:
        """The score that `rival` must beat."""
        return self.score

    def link(self, state: Any, piece: Piece) -> Link:
        """Add `piece` after `state`, counting all that is known from left to right."""
        return piece.score, state, ()

    def weigh(
        self, start: int, end: int, choice: Choice, values: tuple[float, ...], linking: Any = None
    ) -> Piece:
        (chinese, count, english_count, forward, _, _), origin = choice
        score = sum(map(mul, self.weights, values))
        chance = math.exp(forward)
        return Piece(
            start, end, chinese, origin, chance, count, english_count, values, score, linking
        )

    def choices(self, word: int) -> Draft:
        """A token's word-for-word translations, likeliest first."""
        if word not in self._choices:
            choices = self.model.cached(word_choices)(self.tokens[word])
            self._choices[word] = tuple([self.piece(word, word + 1, choice) for choice in choices])
        return self._choices[word]

    def greedy(self) -> Draft:
        """The likeliest translation of each word, in English order."""
        choices = map(self.model.cached(word_choices), self.tokens)
        return tuple([self.piece(word, word + 1, found[0]) for word, found in enumerate(choices)])

    def options(self, start: int, end: int) -> Draft:
        """What retranslation may offer for a span, most promising first. Never empty Chinese."""
        return self.choices(start) if end == start + 1 else ()

    def every_piece(self) -> Iterator[Piece]:
        """Every translation that the model has for any span, promising or not."""
        for word in range(len(self.tokens)):
            yield from self.choices(word)

    def empty(self, word: int) -> Piece | None:
        """The empty translation, if this word can mean nothing."""
        choice = self.model.cached(empty_choice)(self.tokens[word])
        return self.piece(word, word + 1, choice) if choice else None

    def usage(self, piece: Piece, before: str) -> Piece | None:
        """`piece` translated as the commonest follower of the Chinese that stands `before` it."""
        tokens = self.tokens[piece.start : piece.end]
        if piece.origin is Origin.UNKNOWN or any(map(must_be_said, tokens)):
            return None
        choice = self.model.cached(usage_choice)(before)
        if choice is None:
            return None
        listed = (p for p in self.options(piece.start, piece.end) if p.chinese == choice[0].chinese)
        return next(listed, None) or self.piece(piece.start, piece.end, choice)

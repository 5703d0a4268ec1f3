"""What every method returns: the translation, its n-best list, and the record of its search.

    Trace -> SentenceTrace -> Pass -> Step -> Candidate -> TranslationOption      refinement
                           -> Stack -> Hypothesis                                 beam search
                           -> Written                                             the network
                           -> Derivation                                          syntax

Pages, notebooks, the command line and the tests read a trace and compute nothing of their own.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from heapq import nlargest
from itertools import accumulate
from math import exp
from operator import attrgetter, itemgetter
from textwrap import shorten
from typing import Any, NamedTuple, Protocol

from smt.model.table import Entry, Origin
from smt.settings import Settings
from smt.text.characters import join
from smt.text.english import Token

UNDO = "undo"  # the step that goes back to an earlier draft


class TranslationOption(NamedTuple):
    """One way to translate the source tokens from `start` up to `end`."""

    start: int
    end: int
    target: str  # empty for a word that is dropped
    origin: Origin
    source: str = ""  # those tokens, as typed
    probability: float = 1.0  # P(target | source)
    count: float = 0  # type: ignore[assignment]  # how often training aligned the two, by weight
    source_count: float = 0  # how often it saw the source
    reordering: tuple[float, ...] = ()  # see `smt.model.table.Entry`
    values: tuple[float, ...] = ()  # of the features that need no neighbours
    score: float = 0.0  # their weighted sum
    estimate: float = 0.0  # that, plus a guess at what its neighbours will add
    inserted: str = ""  # a word at the start of the target that usage put in, for no source word

    @property
    def coverage(self) -> int:
        """One bit for each source token that it translates."""
        return (1 << self.end) - (1 << self.start)

    def __repr__(self) -> str:
        return f"<{self.start}-{self.end} {self.source} → {self.target or '∅'}>"


type Draft = tuple[TranslationOption, ...]
"""A whole translation: options in target order that cover each source token once."""


def text_of(draft: Iterable[TranslationOption]) -> str:
    return join([option.target for option in draft])


def says_something(draft: Draft) -> bool:
    """False if only punctuation is left, which no score may excuse."""
    return any(character.isalnum() for option in draft for character in option.target)


def gain(before: float, after: float) -> float:
    """The rise in a score. Floating-point noise is never taken for one."""
    rise = after - before
    return 0.0 if abs(rise) < 5e-12 and abs(before) > 1e-3 else rise


class Term(NamedTuple):
    """One term of the sum that is a score: a weight times a feature's value.

    `smt.decoding.features` explains each name.
    """

    name: str
    weight: float
    value: float

    @property
    def score(self) -> float:
        return self.weight * self.value


type Shares = tuple[tuple[float, ...], ...]
"""What each part of a draft adds to each feature. Few are ever read, so they are summed late."""


class Candidate(NamedTuple):
    """A draft that was weighed. Its score is the sum of its terms' scores."""

    draft: Draft
    score: float = 0.0
    names: tuple[str, ...] = ()  # of the features
    weights: tuple[float, ...] = ()
    shares: Shares = ()
    changed: Draft = ()  # in a step, the options that the edit spanned
    moved: Draft = ()  # and those of them that it carried past others

    @property
    def text(self) -> str:
        return text_of(self.draft)

    @property
    def values(self) -> tuple[float, ...]:
        return tuple(map(sum, zip(*self.shares, strict=True)))

    @property
    def features(self) -> dict[str, float]:
        """Each feature's value, before weighting."""
        return dict(zip(self.names, self.values, strict=True))

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(map(Term, self.names, self.weights, self.values, strict=True))

    def followed_by(self, other: Candidate, space: str = "") -> Candidate:
        """Two sentences' candidates as one. Each option still counts in its own sentence."""
        opening = other.draft[0]._replace(target=space + other.draft[0].target)
        shares = self.shares + other.shares
        draft = (*self.draft, opening, *other.draft[1:])
        return Candidate(draft, self.score + other.score, self.names, self.weights, shares)

    def as_dict(self) -> dict[str, Any]:
        terms = {term.name: term.score for term in self.terms}
        return {"text": self.text, "score": self.score, "terms": terms}

    def __repr__(self) -> str:
        return f"<Candidate {self.text} score={self.score:.2f}>"


def distinct(candidates: Iterable[Candidate], most: int) -> tuple[Candidate, ...]:
    """The first candidate of each text, until there are `most`."""
    found: dict[str, Candidate] = {}
    for candidate in candidates:
        found.setdefault(candidate.text, candidate)
        if len(found) == most:
            break
    return tuple(found.values())


class Step(NamedTuple):
    """One move tried at one place: the draft as it stood against the move's offers.

    Candidates carry the score that judged them. That is the whole sentence's, except where
    `additive` judges a word by its trigram or a swap by its bigram.
    """

    move: str
    current: Candidate
    offers: tuple[Candidate, ...]  # best first
    kept: bool  # whether the best offer replaced the current draft
    score: float  # the whole sentence's, after this step

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return (self.current, *self.offers)

    @property
    def word(self) -> int:
        """The first source token that the step was about."""
        return self.current.changed[0].start

    @property
    def draft(self) -> Draft:
        """The sentence after this step."""
        return self.offers[0].draft if self.kept else self.current.draft

    @property
    def gain(self) -> float:
        """By how much the best offer beat the current draft."""
        return gain(self.current.score, self.offers[0].score)

    @property
    def forced(self) -> bool:
        """Whether it is an experiment that was put in though it did not raise the score."""
        return self.kept and self.gain <= 0 and self.move != UNDO

    @property
    def removed(self) -> Draft:
        """The options that the best offer takes out of the draft."""
        return tuple(old for old in self.current.changed if old not in self.offers[0].changed)

    @property
    def added(self) -> Draft:
        """The options that the best offer puts in."""
        return tuple(new for new in self.offers[0].changed if new not in self.current.changed)

    @property
    def exchanged(self) -> tuple[Draft, Draft]:
        """The two blocks that a swap or a shift exchanges, as they stood."""
        old = self.current.changed
        middle = [option.start for option in old].index(self.offers[0].changed[0].start)
        return old[:middle], old[middle:]

    def as_dict(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "word": self.word,
            "current": self.current.as_dict(),
            "offers": [offer.as_dict() for offer in self.offers],
            "kept": self.kept,
            "forced": self.forced,
            "gain": self.gain,
            "text": text_of(self.draft),
            "score": self.score,
        }

    def __repr__(self) -> str:
        change = f"{text_of(self.current.changed)} → {text_of(self.offers[0].changed) or '∅'}"
        return f"<Step {self.move} {change} {'kept' if self.kept else 'rejected'} {self.gain:+.2f}>"


class Experiment(NamedTuple):
    """A word that was put in though it lowered the score, and the steps that it led to."""

    first: int  # the number of its first step in the sentence's, from 1
    steps: tuple[Step, ...]  # the forced step, any repairs, and if it lost, the step back
    draft: Draft  # what it led to
    after: float  # and that draft's score
    is_kept: bool  # whether it stayed in with no contest

    @property
    def last(self) -> int:
        return self.first + len(self.steps) - 1

    @property
    def before(self) -> float:
        return self.steps[0].current.score

    @property
    def won(self) -> bool:
        return gain(self.before, self.after) > 0

    def as_dict(self) -> dict[str, Any]:
        scores = {"before": self.before, "after": self.after, "won": self.won}
        return {"first": self.first, "last": self.last, "text": text_of(self.draft)} | scores

    def __repr__(self) -> str:
        fate = "kept" if self.is_kept else "won" if self.won else "lost"
        return f"<Experiment {self.steps[0].move}: {text_of(self.draft)} {fate}>"


class Credit(NamedTuple):
    """The steps behind one option of an output, each with its number."""

    written: tuple[int, Step] | None = None  # None if it is as in the first draft
    moved: tuple[int, Step] | None = None  # the last that carried it past other words


class Pass(NamedTuple):
    """One round of every move at every place."""

    number: int  # from 1
    steps: tuple[Step, ...]
    improved: bool
    score: float  # the whole sentence's, after this pass

    def as_dict(self) -> dict[str, Any]:
        return self._asdict() | {"steps": [step.as_dict() for step in self.steps]}

    def __repr__(self) -> str:
        return f"<Pass {self.number}: {len(self.steps)} steps, score={self.score:.2f}>"


class Hypothesis(NamedTuple):
    """A translation that beam search has begun: an earlier hypothesis, and one more option."""

    score: float
    future_cost: float  # an estimate of what the tokens still to do will add
    coverage: int  # one bit for each source token that is done
    option: TranslationOption | None = None  # None in the empty hypothesis
    previous: Hypothesis | None = None

    @property
    def priority(self) -> float:
        """What it is ranked by in its stack."""
        return self.score + self.future_cost

    @property
    def path(self) -> tuple[Hypothesis, ...]:
        """Each hypothesis from the empty one to this."""
        return (*self.previous.path, self) if self.previous else (self,)

    @property
    def draft(self) -> Draft:
        """Its options so far."""
        return tuple(step.option for step in self.path if step.option)

    def as_dict(self) -> dict[str, Any]:
        covered = [word for word in range(self.coverage.bit_length()) if self.coverage >> word & 1]
        numbers = {"score": self.score, "future_cost": self.future_cost}
        return {"text": text_of(self.draft), "coverage": covered} | numbers

    def __repr__(self) -> str:
        return f"<Hypothesis {text_of(self.draft)} {self.score:.2f}{self.future_cost:+.2f}>"


class Stack(NamedTuple):
    """The hypotheses that cover the same number of source tokens, and what became of them."""

    kept: tuple[Hypothesis, ...]  # best first
    pruned: tuple[Hypothesis, ...]  # for want of room; best first
    recombined: tuple[tuple[Hypothesis, Hypothesis], ...]  # the loser, and the one that beat it
    hopeless: int  # how many more were too far behind to be put in at all

    def as_dict(self) -> dict[str, Any]:
        return {
            "kept": [hypothesis.as_dict() for hypothesis in self.kept],
            "pruned": len(self.pruned) + self.hopeless,
            "recombined": len(self.recombined),
        }

    def __repr__(self) -> str:
        counts = f"{len(self.pruned) + self.hopeless} pruned, {len(self.recombined)} recombined"
        return f"<Stack: {len(self.kept)} kept, {counts}>"


class Written(NamedTuple):
    """One thing that the network wrote: a character, a copy of a token, or the end."""

    text: str  # empty for the end
    probability: float
    rivals: tuple[tuple[str, float], ...]  # the likeliest others, with theirs
    attention: tuple[float, ...]  # paid to each token, and last to the end of the English
    copied: int | None = None  # the token that it stands for, if it was a placeholder

    def as_dict(self) -> dict[str, Any]:
        return self._asdict() | {"rivals": dict(self.rivals), "attention": list(self.attention)}


class Stop(StrEnum):
    """Why a search ended, in words for the reader."""

    ONE_SHOT = "The translation was decided at once, with no passes."
    CONVERGED = "A whole pass did not raise the score, and the next would be the same."
    IDLE = "Several passes in a row did not raise the score."
    FOLLOWED = "A whole pass did not raise the score, nor did a last pass of experiments."
    PASS_LIMIT = "The limit on passes was reached."
    COVERED = "The last stack holds the hypotheses that cover every word, and its best one wins."
    WRITTEN = "The network wrote one character at a time, until it chose to stop."
    BUDGET = "The search reached its limit on work, so this is a best effort."
    UNWRITTEN = "The network reached its limit on work, so this is a best effort, word by word."


class Derivation(Protocol):
    """How a method that works on trees reached its output."""

    def as_dict(self) -> dict[str, Any]: ...


@dataclass(frozen=True, repr=False)
class SentenceTrace:
    """The search for one sentence. With recording off, it has no steps, stacks or choices."""

    tokens: tuple[Token, ...]
    first: Candidate  # where the search began: the greedy draft, unless one was given
    final: Candidate
    stop: Stop = Stop.ONE_SHOT
    rivals: tuple[Candidate, ...] = ()  # the runners-up, best first
    passes: tuple[Pass, ...] = ()
    experiments: tuple[Experiment, ...] = ()
    stacks: tuple[Stack, ...] = ()  # by the number of tokens covered, from 0
    derivation: Derivation | None = None
    characters: tuple[Written, ...] = ()
    # Each token's table of word translations, likeliest first: what greedy chose from.
    word_entries: tuple[Sequence[Entry], ...] = ()

    @cached_property
    def choices(self) -> tuple[Draft, ...]:
        """`word_entries`, as options."""
        return tuple(
            tuple(
                TranslationOption(
                    at,
                    at + 1,
                    e.chinese,
                    e.origin,
                    token.text,
                    exp(e.forward),
                    e.count,
                    e.english_count,
                )
                for e in entries
            )
            for at, (token, entries) in enumerate(zip(self.tokens, self.word_entries, strict=False))
        )

    @property
    def text(self) -> str:
        return self.final.text

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for one_pass in self.passes for step in one_pass.steps)

    @property
    def best_so_far(self) -> tuple[float, ...]:
        """After each step, the highest score that any draft has had."""
        scores = (step.score for step in self.steps)
        return tuple(accumulate(scores, max, initial=self.first.score))[1:]

    @property
    def lineage(self) -> tuple[int, ...]:
        """The numbers of the steps that the output comes from: those kept, and never undone."""
        line = [(0, self.first.draft)]
        # A lost experiment may have come round to the very draft that it goes back to.
        lost = (one for one in self.experiments if not (one.won or one.is_kept))
        undone = {number for one in lost for number in range(one.first, one.last + 1)}
        for number, step in enumerate(self.steps, 1):
            if number in undone:
                continue
            if step.move == UNDO:
                while line[-1][1] != step.draft and len(line) > 1:
                    line.pop()
            elif step.kept:
                line.append((number, step.draft))
        return tuple(number for number, _ in line[1:])

    @property
    def credits(self) -> tuple[Credit, ...]:
        """For each option of the output, in order, the steps that made it what it is."""
        steps = self.steps
        written: dict[int, tuple[int, Step]] = {}
        moved: dict[int, tuple[int, Step]] = {}
        for number in self.lineage:
            step = steps[number - 1]
            for option in step.added:
                written[option.start] = number, step
            for option in step.offers[0].moved:
                moved |= dict.fromkeys(range(option.start, option.end), (number, step))
        at_first = {option[:3] for option in self.first.draft}
        return tuple(
            Credit(
                None if option[:3] in at_first else written.get(option.start),
                max(
                    filter(None, map(moved.get, range(*option[:2]))),
                    key=itemgetter(0),
                    default=None,
                ),
            )
            for option in self.final.draft
        )

    @property
    def unknown(self) -> tuple[str, ...]:
        """The words that passed through as typed because the model does not know them."""
        copied = [self.tokens[o.start] for o in self.final.draft if o.origin is Origin.UNKNOWN]
        copied += [self.tokens[one.copied] for one in self.characters if one.copied is not None]
        return tuple(token.text for token in copied if token.is_word and not token.translations)

    def as_dict(self) -> dict[str, Any]:
        pieces = [
            {"start": o.start, "end": o.end, "chinese": o.target, "origin": o.origin}
            for o in self.final.draft
        ]
        found = {
            "tokens": [token.text for token in self.tokens],
            "first": self.first.as_dict(),
            "final": self.final.as_dict() | {"pieces": pieces},
            "pass_count": len(self.passes),
            "stop": self.stop,
        }
        if self.experiments:
            found["experiments"] = [experiment.as_dict() for experiment in self.experiments]
        if self.stacks:
            found["stacks"] = [stack.as_dict() for stack in self.stacks]
        if self.characters:
            found["characters"] = [written.as_dict() for written in self.characters]
        if self.derivation:
            found["derivation"] = self.derivation.as_dict()
        return found

    def __repr__(self) -> str:
        return f"<SentenceTrace {self.text} score={self.final.score:.2f}>"


@dataclass(frozen=True, repr=False)
class Displayable:
    """A result that Jupyter can draw. Drawing needs the model, so `smt.api` hands it in."""

    draw: Callable[[Any], str] | None = field(default=None, compare=False, kw_only=True)

    def _repr_html_(self) -> str | None:
        return self.draw(self) if self.draw else None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"draw": None}  # A pickled result leaves its model behind.


@dataclass(frozen=True, repr=False)
class Trace(Displayable):
    """The translation of one input, sentence by sentence."""

    source: str
    settings: Settings
    sentences: tuple[SentenceTrace, ...]
    notes: tuple[str, ...] = ()  # what the reader should know, such as words left untranslated
    space: str = ""  # what the target language writes between two sentences
    nbest_size: int = 1

    @property
    def text(self) -> str:
        texts = [sentence.text for sentence in self.sentences]
        return self.space.join(texts) if self.space else join(texts)

    @property
    def score(self) -> float:
        return sum(sentence.final.score for sentence in self.sentences)

    @property
    def alignment(self) -> list[tuple[str, str]]:
        """Each source phrase with what it became, in target order."""
        return [(o.source, o.target) for sentence in self.sentences for o in sentence.final.draft]

    @property
    def nbest(self) -> tuple[Candidate, ...]:
        """The output and its runners-up, best first, each with a different text."""
        best: Sequence[Candidate] = ()
        for sentence in self.sentences:
            own = (sentence.final, *sentence.rivals)
            pairs = [
                first.followed_by(second, self.space)
                for rank, first in enumerate(best, 1)
                for second in own[: self.nbest_size // rank]  # Any later one has enough betters.
            ]
            best = distinct(
                nlargest(len(pairs), pairs, attrgetter("score")) or own, self.nbest_size
            )
        return tuple(best)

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

    def __repr__(self) -> str:
        source, text = shorten(self.source, 80, placeholder="…"), self.text
        if len(text) > 80:
            text = text[:79] + "…"
        return f"<Trace {source} → {text} method={self.settings.method} score={self.score:.2f}>"

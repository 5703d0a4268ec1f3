"""A user's own functions as moves, features and searches. docs/extending.md shows them.

The built-in ones are trusted. These are checked at every call, so that a mistake is named where it
is made, and does not turn up later as a strange translation.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from numbers import Real
from traceback import extract_tb
from typing import Any

from smt.decoding.decode import Request, Search
from smt.decoding.features import (
    FEATURES,
    Extend,
    Feature,
    LeftToRightFeature,
    OptionFeature,
    SentenceFeature,
    State,
    feature_named,
)
from smt.decoding.moves import MOVES, Edit, Move, move_named
from smt.decoding.options import Options, placed
from smt.decoding.scorer import ScoredDraft, Scorer
from smt.decoding.source import Batch, Source
from smt.errors import InputError
from smt.model.ngrams import END
from smt.result import Draft, SentenceTrace, TranslationOption, says_something, text_of

MOST_OFFERS = 10_000  # from one call of a move

type Function = Callable[..., Any]


class WholeDraft(tuple[TranslationOption, ...]):
    """A draft as a user's function is given it: a tuple of options, with both sides' text."""

    @property
    def text(self) -> str:
        return text_of(self)

    @property
    def source(self) -> str:
        return " ".join(option.source for option in sorted(self))


def option_feature(function: Callable[[TranslationOption], float]) -> Feature:
    """Marks `function(option)` as a feature of one option. A draft's value is their sum."""
    about = _described(function)

    def values(source: Source, batch: Batch) -> list[float]:
        options = placed(source, batch.span_of_each, batch.entries)
        with _blaming("feature", about["name"]):
            return [_number(function(option)) for option in options]

    return OptionFeature(**about, values=values)


def left_to_right_feature(
    function: Callable[[Any, TranslationOption], tuple[float, Hashable]],
) -> Feature:
    """Marks `function(state, option)`, which returns a value and the next state. The first state
    is None. The less a state holds, the less has to be rescored."""
    about = _described(function)

    def extend(state: State, option: TranslationOption) -> tuple[float, State]:
        if option.target == END:
            return 0.0, state
        with _blaming("feature", about["name"]):
            answer = function(state, option)
            if not (isinstance(answer, tuple) and len(answer) == 2):
                raise _MistakeError(f"returned {_shown(answer)}, not a value and a state")
            try:
                hash(answer[1])
            except TypeError:
                raise _MistakeError("returned a state that can change; use a tuple") from None
            return _number(answer[0]), answer[1]

    def begin(source: Source) -> tuple[None, Extend]:
        return None, extend

    return LeftToRightFeature(**about, begin=begin)


def batch_feature(
    function: Callable[[list[WholeDraft]], Iterable[float]], batch: int | None = 40
) -> Feature:
    """Marks `function(drafts)`, which returns a value for each. It is for a costly feature: only
    the `batch` drafts that the other features like best are shown to it at a time."""
    about = _described(function)

    def values(source: Source, drafts: Sequence[Draft]) -> list[float]:
        with _blaming("feature", about["name"]):
            found = list(map(_number, function(list(map(WholeDraft, drafts)))))
            if len(found) != len(drafts):
                raise _MistakeError(f"returned {len(found)} values for {len(drafts)} drafts")
            return found

    return SentenceFeature(**about, values=values, batch=batch)


def as_features(given: Iterable[Feature | Function]) -> tuple[Feature, ...]:
    """A plain function is a feature of the whole sentence: `function(draft)`."""
    if given == ():
        return ()
    features = tuple(
        one if isinstance(one, Feature) else _of_one_draft(one)
        for one in _listed(given, "features")
    )
    _check_names("feature", [feature.name for feature in features], FEATURES)
    return features


def as_moves(given: Iterable[Function]) -> tuple[Move, ...]:
    """`function(draft, place, options)` returns or yields the drafts that it proposes."""
    if given == ():
        return ()
    moves = tuple(map(_as_move, _listed(given, "moves")))
    _check_names("move", [move.name for move in moves], MOVES)
    return moves


def as_search(function: Function) -> Search:
    """`function(draft, options, score)` returns the best draft that it can find."""
    name = _name_of(function)

    def search(request: Request, first: ScoredDraft) -> SentenceTrace:
        scorer = first.scorer
        with _blaming("search", name):
            found = function(WholeDraft(first.options), scorer.options, partial(_score, scorer))
            _check_options(found, scorer.options, "returned")
            _check_coverage(found, scorer.options, "returned")
            if not says_something(found):
                raise _MistakeError("returned a draft with no words in it")
        return SentenceTrace(scorer.source.tokens, first.candidate, scorer.candidate(tuple(found)))

    return search


def numeric(kind: str, function: Function) -> Callable[..., float]:
    """`function`, checked at every call to return a finite number."""
    if not callable(function):
        raise InputError(f"The {kind} must be a plain function, not {type(function).__name__}.")

    def checked(*arguments: Any) -> float:
        with _blaming(kind, _name_of(function)):
            return _number(function(*arguments))

    return checked


def _score(scorer: Scorer, draft: Draft, finished: bool = True) -> float:
    """What a user's search is given to score with. An unfinished draft may leave words out."""
    _check_options(draft, scorer.options, "scored")
    _check_coverage(draft, scorer.options, "scored", finished)
    if finished:
        return scorer.scored(tuple(draft)).score if says_something(draft) else -math.inf
    total, state = 0.0, 0
    for option in draft:
        known = scorer.transitions.get((state, id(option)))
        added, state, _ = known or scorer.transition(state, option)
        total += added
    return total


def _of_one_draft(function: Function) -> Feature:
    def each(drafts: list[WholeDraft]) -> list[float]:
        return [function(draft) for draft in drafts]

    each.__name__ = _name_of(function)
    return batch_feature(each, batch=None)


def _as_move(function: Function) -> Move:
    name = _name_of(function)

    def propose(draft: Draft, place: int, options: Options) -> list[Edit]:
        edits = []
        with _blaming("move", name):
            for number, new in enumerate(function(WholeDraft(draft), place, options) or (), 1):
                if number > MOST_OFFERS:
                    raise _MistakeError(f"proposed over {MOST_OFFERS:,} drafts at one place")
                _check_options(new, options, "proposed")
                _check_coverage(new, options, "proposed", old=draft)
                new = tuple(new)
                if new != draft and says_something(new):
                    edits.append(_edit_between(draft, new))
        return edits

    return replace(move_named(name), propose=propose)


def _check_options(draft: Any, options: Options, did: str) -> None:
    is_a_row = isinstance(draft, list | tuple) and not isinstance(draft, TranslationOption)
    if not (is_a_row and all(isinstance(option, TranslationOption) for option in draft)):
        how = "It must yield whole drafts, or return a list of them, and a"
        raise _MistakeError(
            f"{did} {_shown(draft)}, which is not a draft. {how if did == 'proposed' else 'A'} "
            "draft is a tuple of options"
        )
    for option in draft:
        if not options.has_made(option):
            raise _MistakeError(
                f"{did} {option!r}, which it made or changed itself, so its score would be "
                "wrong. Use options.make(start, end, chinese)"
            )


def _check_coverage(
    draft: Draft, options: Options, did: str, finished: bool = True, old: Draft = ()
) -> None:
    times = [0] * len(options.tokens)
    for option in draft:
        for word in range(option.start, option.end):
            times[word] += 1
    for token, count in zip(options.tokens, times, strict=True):
        if count > 1 or (finished and not count):
            fault = "translates twice" if count else "loses"
            instead = f" for {text_of(old)}" if old else ""
            raise _MistakeError(
                f"{did} {text_of(draft) or 'nothing'}{instead}, which {fault} "
                f"the word “{token.text}”. A draft must cover each English word exactly once"
            )


def _edit_between(old: Draft, new: Draft) -> Edit:
    shorter = min(len(old), len(new))
    first = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    tail = next((n for n in range(shorter - first) if old[-1 - n] != new[-1 - n]), shorter - first)
    before, after = old[first : len(old) - tail], new[first : len(new) - tail]
    place = {word: at for at, o in enumerate(before) for word in range(o.start, o.end)}
    former = sorted(after, key=lambda option: place.get(option.start, 0))
    moved = tuple(now for now, was in zip(after, former, strict=True) if now is not was)
    return Edit(first, len(old) - tail, after, moved)


class _MistakeError(Exception):
    """Says what a user's function did, after its name."""


@contextmanager
def _blaming(kind: str, name: str) -> Iterator[None]:
    try:
        yield
    except _MistakeError as mistake:
        raise InputError(f"The {kind} {name!r} {mistake}.") from None
    except Exception as error:
        theirs = [frame for frame in extract_tb(error.__traceback__) if frame.name == name]
        where = f" at line {theirs[-1].lineno}" if theirs else ""
        cause = " ".join(f"{type(error).__name__}{where}: {error}".split())
        raise InputError(f"The {kind} {name!r} raised {cause}") from error


def _number(value: Any) -> float:
    if hasattr(value, "item") and getattr(value, "shape", None) == ():  # from NumPy or the like
        value = value.item()
    if not (isinstance(value, Real) and math.isfinite(value)):
        raise _MistakeError(f"returned {_shown(value)}, not a finite number")
    return float(value)


def _shown(value: Any) -> str:
    text = " ".join(repr(value).split())
    return text if len(text) <= 60 else text[:59] + "…"


def _described(function: Function) -> dict[str, Any]:
    name = _name_of(function)
    if name in FEATURES:
        raise InputError(f"There is already a feature {name!r}. Give your function another name.")
    return vars(feature_named(name))


def _name_of(function: Any) -> str:
    if not callable(function):
        raise InputError(
            f"A move, a feature or a search must be a function, not {_shown(function)}."
        )
    function = getattr(function, "func", function)  # of a `functools.partial`
    return str(getattr(function, "__name__", type(function).__name__))


def _listed(given: Any, argument: str) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"{argument} must be a list of functions, as in {argument}=[mine].")
    return list(given)


def _check_names(kind: str, names: Sequence[str], built_in: Iterable[str]) -> None:
    for name, times in Counter([*names, *built_in]).items():
        if times > 1:
            raise InputError(
                f"There is already a {kind} {name!r}. Give your function another name."
            )

"""The table of methods. All else that differs from one method to another is read from here."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module

from smt.decoding import moves
from smt.decoding.additive import AdditiveScorer
from smt.decoding.decode import Request, Search, by_beam, by_refinement, decode, greedily
from smt.decoding.features import FEATURES, FLUENCY, MEANING, Feature, features_of, tilted
from smt.decoding.moves import Move
from smt.decoding.neural import by_network
from smt.decoding.options import Options, PhraseOptions
from smt.decoding.redraft import OptionsWithDrafts
from smt.decoding.scorer import Scorer
from smt.errors import InputError
from smt.model.model import Model
from smt.result import Trace
from smt.settings import MAX_CHARACTERS, Settings
from smt.text.characters import encodable

NBEST_WHEN_RECORDING, MAX_NBEST = 10, 1000


@dataclass(frozen=True, kw_only=True)
class Method:
    name: str
    label: str
    about: str
    # One of these two: a search over drafts, or the name of a function in `smt.syntax.decode`.
    search: Search | None = None
    syntax: str = ""
    from_chinese: bool = False
    score: str = ""  # which features and weights it uses; `beam` shares those of `phrases`
    adds_to: str = ""  # another score, whose features it has too, and whose weights until tuned
    is_tuned: bool = False  # whether those weights are tuned, and a user may change them
    moves: tuple[Move, ...] = ()  # in the order in which a pass tries them
    option_table: type[Options] = Options
    scoring: type[Scorer] = Scorer
    slowness: int = 1  # roughly how many times as long a word takes

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        return features_of(self.score, self.adds_to)

    @property
    def uses_the_network(self) -> bool:
        return FEATURES["network"] in self.features

    @property
    def builds_from_options(self) -> bool:
        """Whether its drafts are made of translation options, so that any one can be scored."""
        return self.search not in (None, by_network)

    @cached_property
    def controls(self) -> frozenset[str]:
        """The settings that can make a difference to it."""
        controls = {move.name for move in self.moves if move.is_experiment}
        if self.moves:
            controls |= {"seed", "without", "start", "experiments"}
        if self.search is by_beam:
            controls |= {"stack_size", "distortion_limit"}
        if {MEANING, FLUENCY} <= {feature.heading for feature in self.features}:
            controls.add("fluency")
        if self.is_tuned:
            controls.add("weights")
        return frozenset(controls)

    @property
    def translate(self) -> Callable[[Request, str], Trace]:
        if self.search:
            return partial(decode, self.search)
        # Imported only now, so that the other methods start sooner.
        found: Callable[..., Trace] = getattr(import_module("smt.syntax.decode"), self.syntax)
        return found


_WORD_MOVES = (moves.RETRANSLATE, moves.EMPTY, moves.USAGE_OR_INSERTION, moves.SWAP)
# Phrases come last: once words are merged, it is harder to move them.
_PHRASE_MOVES = (*_WORD_MOVES, moves.SHIFT, moves.MERGE, moves.SPLIT)
_TABLE = (
    Method(
        name="greedy",
        label="Greedy",
        about="Takes the most likely translation of each word, and keeps the English order.",
        search=greedily,
        score="greedy",
    ),
    Method(
        name="additive",
        label="Original rule",
        about="The simple rule that this app began with. It chooses a word by adding two chances: "
        "that of the translation, and that of the three words in a row.",
        search=by_refinement,
        score="additive",
        moves=(moves.RETRANSLATE, moves.EMPTY, moves.USAGE, moves.SWAP),
        scoring=AdditiveScorer,
    ),
    Method(
        name="words",
        label="Words",
        about="Improves the greedy translation word by word, by one score for the whole sentence.",
        search=by_refinement,
        score="words",
        is_tuned=True,
        moves=_WORD_MOVES,
    ),
    Method(
        name="phrases",
        label="Phrases",
        about="Like Words, but it can also join words into phrases, split them and move them.",
        search=by_refinement,
        score="phrases",
        is_tuned=True,
        moves=_PHRASE_MOVES,
        option_table=PhraseOptions,
    ),
    Method(
        name="beam",
        label="Beam search",
        about="Builds many translations from left to right, and keeps the best few at each step. "
        "It scores them as Phrases does.",
        search=by_beam,
        score="phrases",
        is_tuned=True,
        option_table=PhraseOptions,
    ),
    Method(
        name="neural",
        label="Neural",
        about="A neural network reads the whole English, then writes one character at a time.",
        search=by_network,
        score="neural",
        is_tuned=True,
        slowness=5,
    ),
    Method(
        name="hybrid",
        label="Hybrid",
        about="Phrases, with the neural network as one more judge. It also suggests whole drafts.",
        search=by_refinement,
        score="hybrid",
        adds_to="phrases",
        is_tuned=True,
        moves=(*_PHRASE_MOVES, moves.REDRAFT),
        option_table=OptionsWithDrafts,
        slowness=15,
    ),
    Method(
        name="tree",
        label="Tree channel",
        about="Parses the English, then reorders, inserts and translates by learnt tables.",
        syntax="by_tree_channel",
        score="tree",
        is_tuned=True,
        slowness=5,
    ),
    Method(
        name="rules",
        label="Transfer rules",
        about="Parses the English, then follows written rules and a dictionary.",
        syntax="by_transfer_rules",
        slowness=5,
    ),
    Method(
        name="charniak",
        label="Charniak",
        about="Finds the English trees that fit the Chinese, and lets the parser judge them.",
        syntax="ranked_by_parser",
        from_chinese=True,
        slowness=25,
    ),
    Method(
        name="charniak-trigram",
        label="Trigram-ranked",
        about="The same trees, judged by a trigram model instead.",
        syntax="ranked_by_trigrams",
        from_chinese=True,
        slowness=25,
    ),
    Method(
        name="word-for-word",
        label="Word for word",
        about="The commonest English for each Chinese word, in Chinese order.",
        syntax="word_by_word",
        from_chinese=True,
    ),
)
METHODS = {method.name: method for method in _TABLE}

DRAFT_METHODS = tuple(method.name for method in _TABLE if method.search)
OPTION_METHODS = tuple(method.name for method in _TABLE if method.builds_from_options)
REFINEMENTS = tuple(method.name for method in _TABLE if method.moves)
TREE_METHODS = tuple(m.name for m in _TABLE if m.syntax and not m.from_chinese)
FROM_CHINESE = tuple(method.name for method in _TABLE if method.from_chinese)
SWITCHABLE_MOVES = tuple(dict.fromkeys(move.name for method in _TABLE for move in method.moves))


def run(model: Model, text: str, settings: Settings, record: bool = True) -> Trace:
    return translate(request_for(model, settings, record), text)


def translate(request: Request, text: str) -> Trace:
    if not isinstance(text, str):
        raise InputError(f"The text must be a string, not {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    with no_garbage_collection():
        return METHODS[request.settings.method].translate(request, encodable(text))


@contextmanager
def no_garbage_collection() -> Iterator[None]:
    """A search makes thousands of short-lived objects, and looking through them is time lost."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def request_for(
    model: Model,
    settings: Settings,
    record: bool = True,
    nbest: int | None = None,
    start: str | None = None,
    own_moves: tuple[Move, ...] = (),
    own_features: tuple[Feature, ...] = (),
) -> Request:
    """A user's own moves and features come after the method's."""
    method = checked(settings, own_moves, own_features)
    if start and not method.moves:
        raise InputError(
            f"{method.name} cannot improve on a translation; {', '.join(REFINEMENTS)} can."
        )
    if nbest is None:
        nbest = NBEST_WHEN_RECORDING if record else 1
    if not (isinstance(nbest, int) and 1 <= nbest <= MAX_NBEST):
        raise InputError(f"nbest must be a whole number from 1 to {MAX_NBEST:,}, not {nbest!r}.")
    features = method.features + own_features
    weights = {feature.name: feature.weights.get(method.score, 1.0) for feature in features}
    weights |= default_weights(model, method.name) | dict(settings.weights)
    if settings.fluency != Settings.fluency and "fluency" in method.controls:
        weights = tilted(weights, features, settings.fluency)
    live = tuple(m for m in method.moves + own_moves if m.name not in settings.without)
    kinds = method.option_table, method.scoring
    return Request(model, settings, features, weights, live, *kinds, record, nbest, start)


def checked(
    settings: Settings, own_moves: tuple[Move, ...] = (), own_features: tuple[Feature, ...] = ()
) -> Method:
    """The method of these settings, if every name in them is known to it."""
    if not isinstance(settings.method, str) or settings.method not in METHODS:
        raise InputError(f"There is no method {settings.method!r}. Choose {', '.join(METHODS)}.")
    method = METHODS[settings.method]
    if own_moves and not method.moves:
        raise InputError(f"{method.name} makes no moves; {', '.join(REFINEMENTS)} do.")
    if own_features and method.search in (None, greedily, by_network):
        raise InputError(
            f"{method.name} takes no new features; {', '.join(REFINEMENTS)} and beam do."
        )
    switchable = (*SWITCHABLE_MOVES, *_names(own_moves))
    for name in settings.without:
        if name not in switchable:
            raise InputError(f"There is no move {name!r}. Choose {', '.join(switchable)}.")
    for name, _ in settings.weights:
        adjustable = _names((method.features if method.is_tuned else ()) + own_features)
        if name not in adjustable:
            known = f"Its weights are {', '.join(adjustable)}." if adjustable else "It has none."
            raise InputError(f"{method.name} has no weight {name!r}. {known}")
    return method


def default_weights(model: Model, name: str) -> dict[str, float]:
    """The weights that a user may adjust, as the model was tuned."""
    method = METHODS[name]
    if not method.is_tuned:
        return {}
    weights: dict[str, float] = {}
    for score in (method.adds_to, method.score):
        weights |= {f.name: f.weights[score] for f in features_of(score)}
        weights |= model.about["weights"].get(score, {})
    return {feature.name: weights[feature.name] for feature in method.features}


def live_moves(settings: Settings) -> tuple[str, ...]:
    """The names of the moves that a pass will try."""
    return tuple(n for n in _names(METHODS[settings.method].moves) if n not in settings.without)


def live_controls(settings: Settings) -> set[str]:
    """Those of the method's controls that can make a difference, given the other settings."""
    live = set(METHODS[settings.method].controls).difference(settings.without)
    moves = METHODS[settings.method].moves
    chances = [getattr(settings, m.name) for m in moves if m.is_experiment and m.name in live]
    if not any(chances):
        live.discard("experiments")
    if not any(0 < chance < 1 for chance in chances):
        live.discard("seed")
    return live


def _names(things: Iterable[Move | Feature]) -> list[str]:
    return [thing.name for thing in things]

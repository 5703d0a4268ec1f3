"""The calls that scripts and notebooks use to translate, and to score a translation."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from smt import methods
from smt.batch import translate_lines
from smt.decoding.decode import Request, decode
from smt.decoding.features import Feature
from smt.decoding.plugins import as_features, as_moves, as_search
from smt.errors import InputError
from smt.model.model import Model
from smt.resources import DEFAULT_MODEL
from smt.result import Trace
from smt.settings import Settings
from smt.text.characters import encodable

if TYPE_CHECKING:  # It stays quoted below, or `inspect.signature` would fail to find it.
    from smt.decoding.challenge import Challenge

_OWN_SEARCH = "Found by your own search, with the options and the score of Phrases."


def translate(
    text: str,
    method: str = Settings.method,
    empty: float = Settings.empty,
    usage: float = Settings.usage,
    seed: int = Settings.seed,
    *,
    model: Model | str | Path | None = None,
    weights: Mapping[str, float] | None = None,
    without: Iterable[str] = (),
    start: str | None = None,
    experiments: str = Settings.experiments,
    fluency: float = Settings.fluency,
    stack_size: int = Settings.stack_size,
    distortion_limit: int = Settings.distortion_limit,
    record: bool = True,
    nbest: int | None = None,
    moves: Iterable[Callable[..., Any]] = (),
    features: Iterable[Callable[..., Any] | Feature] = (),
) -> Trace:
    """Translate `text`, improving on the Chinese `start` if it is given.

    `record=False` gives the same translation faster, with no steps. `moves` and `features` are
    your own functions, which join the built-in ones.
    """
    overrides, off = tuple((weights or {}).items()), tuple(without)
    settings = Settings(
        method,
        empty,
        usage,
        seed,
        overrides,
        off,
        experiments,
        fluency,
        stack_size,
        distortion_limit,
    )
    request = request_for(model, settings, record, nbest, start, moves, features)
    return _drawable(methods.translate(request, text), request.model)


def translate_all(
    lines: Iterable[str], *arguments: Any, cores: int | None = None, **keywords: Any
) -> list[Trace]:
    """A trace for each line, in order, made on every core. It takes what `translate` takes, but
    records no steps unless asked to."""
    if isinstance(lines, str) or not isinstance(lines, Iterable):
        raise InputError("translate_all takes a list of lines. For one text, use translate.")
    lines = list(lines)
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise InputError(f"Line {number} must be a string, not {type(line).__name__}.")
    if not (cores is None or (isinstance(cores, int) and cores > 0)):
        raise InputError(f"cores must be a whole number from 1, not {cores!r}.")
    make_request = _request_maker(*arguments, **keywords)
    model = make_request().model
    traces = translate_lines(make_request, lines, lambda trace: trace, cores)
    return [_drawable(trace, model) for trace in traces]


def score(english: str, chinese: str, *arguments: Any, **keywords: Any) -> "Challenge":  # noqa: UP037
    """The best derivation of `chinese`, against what the search finds for `english`. It takes the
    settings that `translate` takes."""
    from smt.decoding.challenge import challenge_all  # It loads OpenCC, which is seldom needed.

    if not isinstance(chinese, str):
        raise InputError(f"The translation must be a string, not {type(chinese).__name__}.")
    chinese, request = encodable(chinese), _request_maker(*arguments, **keywords)()
    if request.settings.method not in methods.OPTION_METHODS:
        able = ", ".join(methods.OPTION_METHODS)
        raise InputError(f"{request.settings.method} cannot score a translation; {able} can.")
    sentences = methods.translate(request, english).sentences
    if not sentences:
        raise InputError("There is no English to score the translation against.")
    scorers = (request.scorer(sentence.tokens) for sentence in sentences)  # one at a time
    found = challenge_all(scorers, [sentence.final for sentence in sentences], chinese)
    return replace(found, draw=partial(_draw, "challenge_html", request.model, given=chinese))


def search(
    text: str,
    function: Callable[..., Any],
    *,
    model: Model | str | Path | None = None,
    weights: Mapping[str, float] | None = None,
    features: Iterable[Callable[..., Any] | Feature] = (),
) -> Trace:
    """Translate `text` by your own search, over the options and the score of `phrases`.

    `function(draft, options, score)` is given each sentence's greedy draft, and returns a draft.
    """
    own = as_search(function)
    request = _request_maker("phrases", model=model, weights=weights, features=features)()
    methods.run(request.model, text, Settings("greedy"), record=False)  # It checks the text.
    trace = decode(own, request, text)
    return _drawable(replace(trace, notes=(*trace.notes, _OWN_SEARCH)), request.model)


def load_model(path: str | Path | None = None) -> Model:
    """The model in a file, or the default one. Yours is read again only if it has changed."""
    if path is None:
        return _built_in(DEFAULT_MODEL)
    file = Path(path)
    status = file.stat() if file.is_file() else None
    return _load(file, status and (status.st_ino, status.st_mtime_ns, status.st_size))


_built_in = lru_cache(maxsize=1)(Model.load)


@lru_cache(maxsize=2)
def _load(path: Path, version: object) -> Model:
    return Model.load(path)


def request_for(
    model: Model | str | Path | None,
    settings: Settings,
    record: bool = False,
    nbest: int | None = None,
    start: str | None = None,
    moves: Iterable[Callable[..., Any]] = (),
    features: Iterable[Callable[..., Any] | Feature] = (),
) -> Request:
    model = model if isinstance(model, Model) else load_model(model)
    own = as_moves(moves), as_features(features)
    return methods.request_for(model, settings, record, nbest, start, *own)


def _request_maker(
    *arguments: Any,
    model: Model | str | Path | None = None,
    weights: Mapping[str, float] | None = None,
    without: Iterable[str] = (),
    record: bool = False,
    nbest: int | None = None,
    moves: Iterable[Callable[..., Any]] = (),
    features: Iterable[Callable[..., Any] | Feature] = (),
    **chosen: Any,
) -> Callable[[], Request]:
    """`translate`'s arguments as a function, which another process can be sent."""
    overrides = tuple((weights or {}).items())
    settings = replace(Settings(*arguments, **chosen), weights=overrides, without=tuple(without))
    return partial(request_for, model, settings, record, nbest, None, moves, features)


def _drawable(trace: Trace, model: Model) -> Trace:
    return replace(trace, draw=partial(_draw, "trace_html", model))


def _draw(name: str, model: Model, result: object, **more: str) -> str:
    from smt.display import documents  # Only a notebook needs Jinja2 and the templates.

    return str(getattr(documents, name)(model.glossary, result, **more))

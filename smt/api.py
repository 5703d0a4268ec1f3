"""The calls that scripts use."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from smt.decoding.settings import Settings
from smt.decoding.trace import Trace
from smt.errors import InputError
from smt.methods import run
from smt.model.model import Model
from smt.resources import DEFAULT_MODEL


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
    record: bool = True,
) -> Trace:
    """Translate `text`, improving on the Chinese `start` if it is given.

    `record=False` gives the same translation faster, with no steps.
    """
    if not isinstance(text, str):
        raise InputError(f"The text must be a string, not {type(text).__name__}.")
    overrides = tuple((weights or {}).items())
    settings = Settings(method, empty, usage, seed, overrides, tuple(without))
    model = model if isinstance(model, Model) else load_model(model)
    return run(model, text, settings, record, start)


def load_model(path: str | Path | None = None) -> Model:
    """The model in a file, or the default one. A file is read again only if it has changed."""
    file = DEFAULT_MODEL if path is None else Path(path)
    status = file.stat() if file.is_file() else None
    return _load(file, status and (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=2)
def _load(path: Path, version: object) -> Model:
    return Model.load(path)

"""`smt.train` and `smt.align`: what their commands do, for files or for text in memory."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

from smt.api import load_model
from smt.corpus.columns import Choice
from smt.corpus.dictionary import read_definitions
from smt.corpus.files import File, Skipped, summarise, tidy
from smt.corpus.pairs import Pair, read_corpus, read_usage
from smt.corpus.treebank import read_treebank
from smt.errors import InputError
from smt.model.model import Model
from smt.text.characters import has_chinese
from smt.training import train as trainer
from smt.training.aligned_pair import AlignedPair, align_rows, read_points
from smt.training.bitext import Point, Progress
from smt.training.train import PairSource, UsageSource

type FilePath = str | PathLike[str]
type Pairs = FilePath | Iterable[Sequence[str]]
type Weighted = Mapping[Any, float]  # from each file's path to its weight


def train(
    pairs: Pairs | Weighted,
    *,
    usage_text: FilePath | Iterable[str] | Weighted | None = None,
    dictionary: FilePath | None = None,
    treebank: FilePath | None = None,
    dev: Pairs | None = None,
    on_top: bool | Model | FilePath = False,
    tokenized: bool = False,
    alignments: FilePath | Iterable[str | Iterable[Point]] | None = None,
    english_column: str | int | None = None,
    chinese_column: str | int | None = None,
    sheet: str | None = None,
    progress: Progress = lambda stage, share: None,
) -> Model:
    """A model of `pairs`: a file, any iterable of (english, chinese), or {file: weight}.

    `on_top` is the model to put it on, or `True` for the built-in one. `alignments` has one for
    each of `align(pairs, tokenized=tokenized)`, and is used in place of the trainer's own.
    The columns and the sheet are those of `pairs`, as for `read_pairs`.
    Rows that are left out are reported as warnings.
    """
    choice = Choice(english_column, chinese_column, sheet)
    sources = [
        _source(given, choice, weight, tokenized, alignments) for given, weight in _weighted(pairs)
    ]
    if alignments is not None and len(sources) > 1:
        raise InputError("Alignments go with one file of pairs, not several.")
    usage = [] if usage_text is None else [_usage(*one) for one in _weighted(usage_text)]
    held_out = [] if dev is None else _source(dev, Choice()).pairs
    definitions, trees, base = [], None, None
    if dictionary is not None:
        entries = read_definitions(_file(dictionary))
        _warn_of(entries.name, entries.skipped)
        definitions = entries.definitions
    if treebank is not None:
        trees = read_treebank(_file(treebank))._replace(name=Path(treebank).name)
        _warn_of(trees.name, trees.skipped)
    if isinstance(on_top, Model):
        base = on_top
    elif on_top:
        base = load_model(None if on_top is True else Path(on_top))

    model = trainer.train(sources, usage, definitions, held_out, progress, base, trees)
    for sentence in trainer.left_out(model):
        _warn(sentence)
    return model


def align(
    pairs: Pairs,
    *,
    tokenized: bool = False,
    english_column: str | int | None = None,
    chinese_column: str | int | None = None,
    sheet: str | None = None,
    progress: Progress = lambda stage, share: None,
) -> list[AlignedPair]:
    """The word alignment of each pair, learnt from these pairs alone.

    A row that cannot be used keeps its place, with no points. `tokenized` takes the spaces on both
    sides as the word boundaries. Either way, each result holds the tokens that its numbers count.
    """
    choice = Choice(english_column, chinese_column, sheet)
    aligned, too_long = align_rows(_rows(pairs, choice), tokenized, progress)
    _warn_of(_name(pairs, "The pairs"), too_long)
    return aligned


def _source(
    given: Any, choice: Choice, weight: float = 1.0, tokenized: bool = False, alignments: Any = None
) -> PairSource:
    rows = _rows(given, choice)
    source = PairSource(_name(given, "pairs"), [row for row in rows if row], weight, tokenized)
    if alignments is None:
        return source
    lines = _file(alignments).lines() if _is_path(alignments) else _listed(alignments, "alignments")
    points = [read_points(line, number) for number, line in enumerate(lines, 1)]
    if len(points) == len(rows):
        points = [own for own, row in zip(points, rows, strict=True) if row]
    return source._replace(alignments=points)


def _rows(given: Any, choice: Choice) -> Sequence[Pair | None]:
    """`None` is a row that cannot be used."""
    if _is_path(given):
        corpus = read_corpus(_file(given), choices=[choice])
        _warn_of(corpus.name, corpus.skipped)
        return corpus.rows
    pairs = [_pair(item, number) for number, item in enumerate(_listed(given, "pairs"), 1)]
    if not any(has_chinese(pair.chinese) for pair in pairs):
        raise InputError("No pair has Chinese as its second text. Give each as (english, chinese).")
    empty = (number for number, pair in enumerate(pairs, 1) if not all(pair))
    _warn_of("The pairs", [Skipped(number, "with an empty side") for number in empty])
    return [pair if all(pair) else None for pair in pairs]


def _pair(item: object, number: int) -> Pair:
    sides = list(item) if isinstance(item, Iterable) and not isinstance(item, str | Mapping) else []
    if len(sides) != 2 or not all(isinstance(side, str) for side in sides):
        raise InputError(f"Pair {number:,} is not two strings, (english, chinese).")
    return Pair(*map(tidy, sides))


def _usage(given: Any, weight: float) -> UsageSource:
    if _is_path(given):
        text = read_usage(_file(given))
        _warn_of(text.name, text.skipped)
        return UsageSource(Path(given).name, text.lines, weight)
    lines = _listed(given, "usage text")
    if not all(isinstance(line, str) for line in lines):
        raise InputError("Usage text is a file, lines of Chinese, or {file: weight}.")
    return UsageSource("usage text", list(map(tidy, lines)), weight)


def _weighted(given: Any) -> list[tuple[Any, float]]:
    if not isinstance(given, Mapping):
        return [(given, 1.0)]
    if not given or not all(isinstance(weight, Real) for weight in given.values()):
        raise InputError("A dict here is {file: weight}. For one of sentences, give its .items().")
    return [(path, float(weight)) for path, weight in given.items()]


def _listed(given: object, what: str) -> list[Any]:
    if not isinstance(given, Iterable):
        raise InputError(f"The {what} must be a path or an iterable, not {type(given).__name__}.")
    return list(given)


def _is_path(given: object) -> bool:
    return isinstance(given, str | PathLike)


def _file(path: FilePath) -> File:
    if not _is_path(path):
        raise InputError(f"A file is given by its path, not as {type(path).__name__}.")
    return File.at(Path(path))


def _name(given: Any, otherwise: str) -> str:
    """With no folders, since a model records its sources and is passed around."""
    return Path(given).name if _is_path(given) else otherwise


def _warn_of(name: str, skipped: Iterable[Skipped]) -> None:
    for sentence in summarise(skipped):
        _warn(f"{name}: {sentence}")


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=1)

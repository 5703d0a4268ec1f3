"""`smt train`. Every file is read, and the output checked, before the slow part begins."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from smt.api import load_model
from smt.cli.notes import Progress, note, note_skipped
from smt.cli.reading import read_all
from smt.corpus.dictionary import Definition, read_definitions
from smt.corpus.files import File
from smt.corpus.pairs import Pair, read_replacements, read_usage
from smt.corpus.treebank import Treebank, read_treebank
from smt.errors import InputError
from smt.model.file import check_writable
from smt.training.train import LEAST_WEIGHT, MOST_WEIGHT, PairSource, UsageSource, left_out, train
from smt.training.wording import Wording


class TrainingText(NamedTuple):
    sources: list[PairSource]
    usage: list[UsageSource]
    dev: Sequence[Pair]
    definitions: list[Definition]
    wording: Wording | None


def run(options: Namespace) -> None:
    check_writable(options.output)
    sources, usage, dev, definitions, wording = read_training_text(options, options.usage_text)
    treebank = _treebank(options.treebank) if options.treebank else None
    base = load_model() if options.on_top else None
    with Progress() as progress:
        model = train(sources, usage, definitions, dev, progress, base, treebank, wording)
    model.save(options.output)
    for sentence in left_out(model):
        note(sentence)
    if taught := sum(source.get("terms", 0) for source in model.about["sources"]):
        note(f"Rows that teach a term, which will always come out whole: {taught:,}.")
    note(f"Wrote {options.output}. Use it with --model, or load it on the app's Own data page.")


def read_training_text(options: Namespace, usage_files: Sequence[Path] = ()) -> TrainingText:
    groups = [[path] for path in options.pairs] + options.parallel
    if not groups:
        raise InputError("Give a file of pairs, or --parallel ENGLISH CHINESE.")
    weights = _weights(options.weight, groups + [[path] for path in usage_files])
    corpora = read_all([*groups, [options.dev]] if options.dev else groups, options)
    dev = corpora.pop().pairs if options.dev else []
    sources = [
        PairSource(_name(paths), corpus.pairs, weights[paths[0]])
        for paths, corpus in zip(groups, corpora, strict=True)
    ]
    usage = [UsageSource(path.name, _usage(path), weights[path]) for path in usage_files]
    definitions = _definitions(options.dictionary) if options.dictionary else []
    rows = [row for path in options.replace for row in read_replacements(File.at(path))]
    wording = Wording(rows, definitions, options.plain_tai) if rows or options.plain_tai else None
    return TrainingText(sources, usage, dev, definitions, wording)


def _weights(given: list[list[str]], groups: list[list[Path]]) -> dict[Path, float]:
    """A weight for the first file of each group. Either of two parallel files names both."""
    weights = {paths[0]: 1.0 for paths in groups}
    for name, text in given:
        named = [paths[0] for paths in groups if Path(name).resolve() in map(Path.resolve, paths)]
        if not named:
            raise InputError(f"--weight names {name}, which is not a pair file or usage text here.")
        weights |= dict.fromkeys(named, _weight(name, text))
    return weights


def _weight(name: str, text: str) -> float:
    try:
        if LEAST_WEIGHT <= float(text) <= MOST_WEIGHT:
            return float(text)
    except ValueError:
        pass
    raise InputError(
        f"The weight of {name} must be a number from {LEAST_WEIGHT} to {MOST_WEIGHT}, not {text!r}."
    )


def _name(paths: Sequence[Path]) -> str:
    """With no folders, since a model records its sources and is passed around."""
    return " + ".join(path.name for path in paths)


def _usage(path: Path) -> list[str]:
    usage = read_usage(File.at(path))
    note(f"{path}: {len(usage.lines):,} lines of usage text.")
    note_skipped(usage.name, usage.skipped)
    return usage.lines


def _definitions(path: Path) -> list[Definition]:
    dictionary = read_definitions(File.at(path))
    note(f"{path}: {len(dictionary.definitions):,} dictionary entries.")
    note_skipped(dictionary.name, dictionary.skipped)
    return dictionary.definitions


def _treebank(path: Path) -> Treebank:
    treebank = read_treebank(File.at(path))
    note(f"{path}: {len(treebank.trees):,} trees.")
    note_skipped(treebank.name, treebank.skipped)
    return treebank._replace(name=path.name)

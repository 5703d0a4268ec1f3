"""`smt train`. Every file is read, and the output checked, before the slow part begins."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from smt.api import load_model
from smt.cli.notes import Progress, note, note_skipped
from smt.cli.reading import read_all
from smt.corpus.dictionary import Definition, read_definitions
from smt.corpus.files import File
from smt.corpus.pairs import read_usage
from smt.corpus.treebank import Treebank, read_treebank
from smt.errors import InputError
from smt.model.file import check_writable
from smt.training.train import LEAST_WEIGHT, MOST_WEIGHT, PairSource, UsageSource, left_out, train


def run(options: Namespace) -> None:
    groups = [[path] for path in options.pairs] + options.parallel
    if not groups:
        raise InputError("Give a file of pairs, or --parallel ENGLISH CHINESE.")
    weights = _weights(options.weight, groups + [[path] for path in options.usage_text])
    check_writable(options.output)

    corpora = read_all([*groups, [options.dev]] if options.dev else groups, options)
    dev = corpora.pop().pairs if options.dev else []
    sources = [
        PairSource(_name(paths), corpus.pairs, weights[paths[0]])
        for paths, corpus in zip(groups, corpora, strict=True)
    ]
    usage = [UsageSource(path.name, _usage(path), weights[path]) for path in options.usage_text]
    definitions = _definitions(options.dictionary) if options.dictionary else []
    treebank = _treebank(options.treebank) if options.treebank else None
    base = load_model() if options.on_top else None
    with Progress() as progress:
        model = train(sources, usage, definitions, dev, progress, base, treebank, options.plain_tai)
    model.save(options.output)
    for sentence in left_out(model):
        note(sentence)
    note(f"Wrote {options.output}. Use it with --model, or load it on the app's Own data page.")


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

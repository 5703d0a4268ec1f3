"""The command line: each time is a whole process's, with its start."""

from collections.abc import Iterator

from benchmarks.cost import command_cost
from benchmarks.inputs import Inputs, source, tenth_and_whole
from benchmarks.table import Row, tenfold, timed
from smt.evaluation.sentences import evenly
from smt.methods import DRAFT_METHODS, METHODS


def measure(inputs: Inputs) -> Iterator[Row]:
    pair = inputs.ten_words[0]
    for method in METHODS:
        cost = command_cost("translate", source(pair, method), "--method", method)
        yield timed(f"translate --method {method}: 10 words", cost)
        pairs = evenly(inputs.everyday, 200 if method in DRAFT_METHODS else 20)
        cost = command_cost("evaluate", inputs.file(pairs), "--method", method)
        yield timed(f"evaluate --method {method}: {len(pairs)} pairs", cost)

    costs = []
    for pairs in tenth_and_whole(inputs.everyday, 2000):
        costs.append(command_cost("translate", "--input", inputs.file(p.english for p in pairs)))
        yield timed(f"translate: {len(pairs):,} lines", costs[-1])
    yield tenfold(*costs)
    news = inputs.file(pair.english for pair in evenly(inputs.news, 30))
    cost = command_cost("translate", "--input", news, "--trace")
    yield timed("translate --trace: 30 lines of news", cost)
    cost = command_cost("translate", "--input", news, "--nbest", 100)
    yield timed("translate --nbest 100: 30 lines of news", cost)
    for pairs in tenth_and_whole(inputs.everyday, 2000):
        file, theirs = inputs.file(pairs), inputs.file(pair.chinese[1:] for pair in pairs)
        yield timed(f"align: {len(pairs):,} pairs", command_cost("align", file))
        cost = command_cost("evaluate", file, "--hypotheses", theirs)
        yield timed(f"evaluate --hypotheses: {len(pairs):,} pairs", cost)
    yield timed("homework --solutions", command_cost("homework", inputs.path(""), "--solutions"))
    yield from _training(inputs)


def _training(inputs: Inputs) -> Iterator[Row]:
    small, large = map(inputs.file, tenth_and_whole(inputs.training, 5000))
    output = "--output", inputs.path(".smt")
    costs = [command_cost("train", pairs, *output) for pairs in (small, large)]
    yield timed("train: 500 pairs", costs[0])
    yield timed("train: 5,000 pairs", costs[1])
    yield tenfold(*costs)
    usage = inputs.file(pair.chinese for pair in inputs.training[:5000])
    for name, options in (
        ("--usage-text: 5,000 lines", ["--usage-text", usage]),
        ("--dictionary: CC-CEDICT", ["--dictionary", inputs.corpus / "cc-cedict.txt.gz"]),
        ("--dev: 100 pairs", ["--dev", inputs.file(evenly(inputs.dev, 100))]),
        ("--on-top", ["--on-top"]),
    ):
        yield timed(f"train: 500 pairs, {name}", command_cost("train", small, *options, *output))
    trees = (inputs.corpus / "treebank/train.ptb").read_text(encoding="utf-8").splitlines()[:500]
    cost = command_cost(
        "train", small, "--treebank", inputs.file(trees), "--output", inputs.path(".smt")
    )
    yield timed("train: 500 pairs, --treebank: 500 trees", cost)
    cost = command_cost("translate", inputs.ten_words[0].english, "--model", output[1])
    yield timed("translate --model: 10 words, with that model", cost)

"""Scale: smt train on a quarter of the laws of Taiwan, and on all of them."""

from collections.abc import Iterator

from benchmarks.cost import command_cost
from benchmarks.inputs import Inputs
from benchmarks.table import Row, timed
from smt.corpus.pairs import read_pairs


def measure(inputs: Inputs) -> Iterator[Row]:
    laws, output = inputs.corpus / "more-pairs/taiwan-laws.tsv.gz", inputs.path(".smt")
    for name, pairs in (("Every fourth pair", inputs.file(read_pairs(laws)[::4])), ("All", laws)):
        cost = command_cost("train", pairs, "--output", output)
        yield timed(name, cost, note=f"model {output.stat().st_size / 1e6:.0f} MB")

"""What each move, slider and term of `phrases` adds, on the development set.

    python -m benchmarks.ablation CORPUS

Each row switches one thing off and gives the change in BLEU, with its paired 95% interval. Without
a term the output's length shifts, which BLEU punishes for its own sake, so the length weight is
first set to give the old length back. Nothing else is tuned again.
"""

import argparse
from operator import ne
from pathlib import Path
from typing import Any

import smt
from smt.corpus.pairs import read_pairs
from smt.evaluation.bootstrap import difference, estimate
from smt.evaluation.metrics import count_all
from smt.methods import SWITCHABLE_MOVES, default_weights

TERM_GROUPS = (
    ("character_usage", "alone"),
    ("alone",),
    ("forward",),
    ("backward",),
    ("order",),
    ("joins",),
    ("fit",),
    ("wording",),
    ("rarity", "from_lemma", "from_dictionary", "listed"),
)
SAMPLE = 200


def main(corpus: Path) -> None:
    pairs = read_pairs(corpus / "tatoeba/dev.tsv")
    references = [pair.chinese for pair in pairs]

    def run(most: int | None = None, **options: Any) -> list[str]:
        return [smt.translate(p.english, record=False, **options).text for p in pairs[:most]]

    usual = run()
    counts = count_all(usual, references)
    print(f"BLEU {estimate(counts)['bleu'].value:.1f} with everything")

    def report(name: str, output: list[str]) -> None:
        change, low, high = difference(counts, count_all(output, references))["bleu"]
        print(f"| {name} | {change:+.1f} | {low:+.1f} to {high:+.1f} |", flush=True)

    for slider in ("empty", "usage"):
        changed = sum(map(ne, run(**{slider: 0}), run(**{slider: 1})))
        print(f"{slider} from 0 to 1 changes {changed / len(pairs):.1%} of outputs")
    for move in SWITCHABLE_MOVES:
        report(move, run(without=[move]))

    length = default_weights(smt.load_model(), "phrases")["length"]
    wanted = len("".join(usual[:SAMPLE]))
    for names in TERM_GROUPS:
        weights, low, high = dict.fromkeys(names, 0.0), length - 6, length + 4
        for _ in range(6):
            weights["length"] = (low + high) / 2
            too_long = len("".join(run(SAMPLE, weights=weights))) > wanted
            low, high = (low, weights["length"]) if too_long else (weights["length"], high)
        report(", ".join(names), run(weights=weights))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    main(parser.parse_args().corpus)

"""What each move, slider and feature of `phrases` adds, on the development set.

    python -m benchmarks.ablation CORPUS

Each row switches one thing off and gives the change in BLEU, with its paired 95% interval. Without
a feature the output's length shifts, which BLEU punishes for its own sake, so the length weight is
first set to give the old length back. Nothing else is tuned again.
"""

import argparse
from pathlib import Path
from statistics import fmean
from typing import Any

import smt
from smt.corpus.pairs import read_pairs
from smt.evaluation.bootstrap import difference, estimate
from smt.evaluation.metrics import count_all
from smt.methods import default_weights, live_moves
from smt.settings import Settings

FEATURE_GROUPS = (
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
SLIDERS = (
    ("empty", "follow"),
    ("usage", "reject"),
    ("usage", "follow"),
    ("usage", "keep"),
    ("fluency", "follow"),
)
SAMPLE = 200


def main(corpus: Path) -> None:
    pairs = read_pairs(corpus / "tatoeba/dev.tsv")
    english, references = zip(*pairs, strict=True)

    def run(most: int | None = None, **options: Any) -> list[str]:
        return [trace.text for trace in smt.translate_all(english[:most], **options)]

    usual = run()
    counts = count_all(usual, references)
    print(f"BLEU {estimate(counts)['bleu'].value:.1f} with everything")

    def report(name: str, output: list[str]) -> None:
        change, low, high = difference(counts, count_all(output, references))["bleu"]
        print(f"| {name} | {change:+.1f} | {low:+.1f} to {high:+.1f} |", flush=True)

    for slider, fate in SLIDERS:
        ends = [smt.translate_all(english, experiments=fate, **{slider: end}) for end in (0, 1)]
        changed = fmean(low.text != high.text for low, high in zip(*ends, strict=True))
        scores = " to ".join(f"{fmean(trace.score for trace in end):.2f}" for end in ends)
        bleus = " to ".join(f"{smt.evaluate(end, references).bleu:.1f}" for end in ends)
        print(
            f"| {slider}, {fate} | {changed:.1%} change | score {scores} | BLEU {bleus} |",
            flush=True,
        )
    for method in ("greedy", "additive"):
        bleu = smt.evaluate(run(method=method, experiments="reject"), references).bleu
        print(f"{method}, with experiments rejected: BLEU {bleu:.1f}")
    for move in live_moves(Settings()):
        report(move, run(without=[move]))

    length = default_weights(smt.load_model(), "phrases")["length"]
    wanted = len("".join(usual[:SAMPLE]))
    for names in FEATURE_GROUPS:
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

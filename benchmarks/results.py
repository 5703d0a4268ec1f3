"""Score every method on the public test sets, and write the figures that the app quotes.

python benchmarks/results.py CORPUS --baselines FOLDER
"""

import argparse
import hashlib
import json
from pathlib import Path

import smt
from smt.corpus.files import read_lines
from smt.decoding.settings import METHODS
from smt.evaluation.bootstrap import Estimate, difference, estimate
from smt.evaluation.metrics import count_all
from smt.evaluation.published import RESULTS
from smt.resources import DEFAULT_MODEL

# Each set's name, description, file in the corpus, and file of Moses's translations.
SETS = {
    "tatoeba": (
        "Tatoeba",
        "Everyday sentences that Tatoeba's contributors wrote and translated, held out of training",
        "tatoeba/test.tsv",
        "moses.tatoeba-test.txt",
    ),
    "news": (
        "NTREX news",
        "Long news sentences from Microsoft's NTREX-128, unlike the training text",
        "news/ntrex.tsv",
        "moses.ntrex.txt",
    ),
}


def measure_set(pairs: Path, moses: Path | None) -> dict[str, object]:
    rows = [line.split("\t") for line in read_lines(pairs)]
    references = [row[1] for row in rows]
    counts = {}
    for method in METHODS:
        output = [smt.translate(row[0], method, record=False).text for row in rows]
        counts[method] = count_all(output, references)
        print(f"{pairs.name:10} {method:9} BLEU {estimate(counts[method])['bleu'].value:.1f}")
    over_moses = {}
    if moses:
        counts["Moses"] = count_all(read_lines(moses), references)
        over_moses = {m: rounded(difference(counts["Moses"], counts[m])) for m in METHODS}
    systems = {name: rounded(estimate(own)) for name, own in counts.items()}
    return {"sentences": len(rows), "systems": systems, "over_moses": over_moses}


def rounded(estimates: dict[str, Estimate]) -> dict[str, list[float]]:
    """To enough places that rounding again, for the page, gives what rounding once would."""
    return {metric: [round(number, 5) for number in one] for metric, one in estimates.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="holds tatoeba/test.tsv and news/ntrex.tsv")
    parser.add_argument("--baselines", type=Path, help="holds Moses's translations of them")
    parser.add_argument("--output", type=Path, default=RESULTS)
    options = parser.parse_args()
    model = hashlib.sha256(DEFAULT_MODEL.read_bytes()).hexdigest()
    sets = {
        key: {"name": name, "about": about}
        | measure_set(options.corpus / pairs, options.baselines and options.baselines / moses)
        for key, (name, about, pairs, moses) in SETS.items()
    }
    options.output.write_text(json.dumps({"model": model, "sets": sets}) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

"""Score every method on the public test sets, and write the figures that the app quotes.

python -m benchmarks.results CORPUS --baselines FOLDER
"""

import argparse
import hashlib
import json
from pathlib import Path

import smt
from smt.corpus.files import File, read_lines
from smt.corpus.treebank import read_treebank
from smt.evaluation.bootstrap import Estimate, difference, estimate
from smt.evaluation.metrics import Counts, bracket_f1, count_all
from smt.evaluation.sentences import RESULTS
from smt.methods import DRAFT_METHODS, FROM_CHINESE, TREE_METHODS
from smt.resources import DEFAULT_MODEL, DEFAULT_NETWORK
from smt.syntax.tables import syntax_of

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


def counts_of(rows: list[list[str]], method: str) -> Counts:
    english = method in FROM_CHINESE
    output = [trace.text for trace in smt.translate_all([row[english] for row in rows], method)]
    counts = count_all(output, [row[not english] for row in rows], english)
    print(
        f"{len(rows):,} sentences, {method:17} BLEU {estimate(counts)['bleu'].value:.1f}",
        flush=True,
    )
    return counts


def measure_set(pairs: Path, moses: Path | None) -> dict[str, object]:
    rows = [line.split("\t") for line in read_lines(pairs)]
    counts = {method: counts_of(rows, method) for method in (*DRAFT_METHODS, *TREE_METHODS)}
    over_moses = {}
    if moses:
        theirs = count_all(read_lines(moses), [row[1] for row in rows])
        over_moses = {method: rounded(difference(theirs, own)) for method, own in counts.items()}
        counts["Moses"] = theirs
    systems = {name: rounded(estimate(own)) for name, own in counts.items()}
    return {"sentences": len(rows), "systems": systems, "over_moses": over_moses}


def measure_from_chinese(pairs: Path) -> dict[str, object]:
    rows = [line.split("\t") for line in read_lines(pairs)]
    counts = {method: counts_of(rows, method) for method in FROM_CHINESE}
    lead = difference(counts["charniak-trigram"], counts["charniak"])["bleu"]
    print("charniak leads the trigram by {:.1f} ({:.1f} to {:.1f})".format(*lead))
    return {method: rounded(estimate(own)) for method, own in counts.items()}


def measure_parser(treebank: Path) -> dict[str, float]:
    """From the words alone, on sentences of up to 25 words and marks."""
    trees = [tree for tree in read_treebank(File.at(treebank)).trees if len(tree.leaves) <= 25]
    parse = syntax_of(smt.load_model()).parser.parse
    f1 = bracket_f1((parse([leaf.word for leaf in tree.leaves])[0].tree, tree) for tree in trees)
    print(f"{len(trees):,} trees, bracket F1 {f1:.1f}")
    return {"sentences": len(trees), "f1": round(f1, 5)}


def rounded(estimates: dict[str, Estimate]) -> dict[str, list[float]]:
    """To enough places that rounding again, for the page, gives what rounding once would."""
    return {metric: [round(number, 5) for number in one] for metric, one in estimates.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="holds the test files")
    parser.add_argument("--baselines", type=Path, help="holds Moses's translations of them")
    parser.add_argument("--output", type=Path, default=RESULTS)
    options = parser.parse_args()
    model, network = (
        hashlib.sha256(path.read_bytes()).hexdigest() for path in (DEFAULT_MODEL, DEFAULT_NETWORK)
    )
    sets = {
        key: {"name": name, "about": about}
        | measure_set(options.corpus / pairs, options.baselines and options.baselines / moses)
        for key, (name, about, pairs, moses) in SETS.items()
    }
    results = {
        "model": model,
        "network": network,
        "sets": sets,
        "from_chinese": measure_from_chinese(options.corpus / "tatoeba/test.tsv"),
        "parser": measure_parser(options.corpus / "treebank/test.ptb"),
    }
    options.output.write_text(json.dumps(results) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

"""What each rule and guard for typed text is worth.

    python -m benchmarks.guards CORPUS [GUARD ...]

Each row switches one thing off. It gives the number of sentences in tests/decoding/typed.tsv that
`phrases` then newly fails, how many development outputs change, and the change in their BLEU.
"""

import argparse
import csv
import re
from collections.abc import Sequence
from multiprocessing import get_context
from operator import ne
from pathlib import Path
from typing import Any
from unittest.mock import patch

import smt
from smt.corpus.pairs import read_pairs
from smt.evaluation.bootstrap import estimate
from smt.evaluation.metrics import count_all
from smt.resources import ROOT

NEGATIVE = r"不|沒|(?<![特分區性告類差級個])別(?![人的])|無|未(?![來婚])|非(?![常洲])|勿|否|禁"
NOT_A_DENIAL = r"(.)[不沒]\1|是否|不錯"
with (ROOT / "tests/decoding/typed.tsv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def always(answer: Any) -> Any:
    return lambda *arguments: answer


# What to replace within `smt`, and with what.
GUARDS = {
    "text.english.protected_span": always(None),
    "text.english._unescape": str,
    "text.english._DETOKENISE": [],
    "text.english.owns_its_stop": always(False),
    "text.shorthand._in_full": lambda line, start, word: word,
    "text.english._implied_mark": always([]),
    "text.english.mark_names": tuple,
    "text.characters._one_mark": lambda text, part: (text, part),
    "decoding.faithful.must_be_said": always(False),
    "decoding.faithful._is_a_main_verb": always(False),
    "decoding.faithful._keeps_the_span": always(True),
    "decoding.faithful._keeps_the_negation": always(True),
    "decoding.faithful._keeps_the_name": always(True),
    "decoding.faithful._keeps_the_number": always(True),
    "decoding.faithful._invents_a_stop": always(False),
    "decoding.faithful._invents_a_number": always(False),
    "decoding.faithful._invents_a_name": always(False),
    "decoding.faithful._takes_a_name_for_a_word": always(False),
    "decoding.faithful._reverses": always(False),
    "decoding.faithful._is_an_accident": always(False),
}


def is_right(row: dict[str, str], chinese: str) -> bool:
    keeps, avoids = row["keeps"].replace("NOT", NEGATIVE).split(), row["avoids"].split()
    invented = "不" not in "".join(keeps) and re.search(NEGATIVE, re.sub(NOT_A_DENIAL, "", chinese))
    kept = all(re.search(pattern, chinese) for pattern in keeps)
    return kept and not invented and not any(re.search(pattern, chinese) for pattern in avoids)


def run(without: str | None, sources: Sequence[str]) -> tuple[set[str], list[str]]:
    """The typed sentences that fail, and the translations of `sources`."""

    def translate(english: str) -> str:
        return smt.translate(english, experiments="reject", record=False).text

    if without:
        patch(f"smt.{without}", GUARDS[without]).start()
    failed = {row["english"] for row in ROWS if not is_right(row, translate(row["english"]))}
    return failed, list(map(translate, sources))


def main(corpus: Path, guards: Sequence[str]) -> None:
    pairs = read_pairs(corpus / "tatoeba/dev.tsv")
    sources, references = [pair.english for pair in pairs], [pair.chinese for pair in pairs]

    def bleu(output: list[str]) -> float:
        return estimate(count_all(output, references))["bleu"].value

    # Each run has a process of its own, so that it remembers no answer from another.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        usually_failed, usual = pool.apply(run, (None, sources))
        print(f"With everything: {len(usually_failed)} of {len(ROWS)} fail, BLEU {bleu(usual):.2f}")
        for guard in guards:
            failed, output = pool.apply(run, (guard, sources))
            counts = f"{len(failed - usually_failed)} | {sum(map(ne, usual, output, strict=True))}"
            print(f"| {guard} | {counts} | {bleu(output) - bleu(usual):+.2f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("guards", nargs="*", default=list(GUARDS), metavar="guard")
    arguments = parser.parse_args()
    main(arguments.corpus, arguments.guards)

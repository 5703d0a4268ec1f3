"""Time training, tuning and translating, with NLTK's stack decoder beside ours.

    python benchmarks/speed.py CORPUS

Times are CPU seconds, with linear algebra held to one thread. Needs Linux or macOS.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from nltk.translate import PhraseTable, StackDecoder

import smt
from smt.corpus.pairs import read_pairs
from smt.evaluation.metrics import score
from smt.model.ngrams import NO_CONTEXT
from smt.model.table import LONGEST_PHRASE
from smt.text.characters import characters
from smt.text.english import tokenize
from smt.training.train import PairSource, train
from smt.training.tuning import tune

Result = TypeVar("Result")
NLTK_SENTENCES = 30


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def translate_all(texts: Sequence[str], method: str, model: smt.Model) -> list[str]:
    return [smt.translate(text, method, model=model, record=False).text for text in texts]


def nltk_seconds(model: smt.Model, texts: Sequence[str]) -> float:
    """NLTK's decoder at its defaults, given our phrase table and character model."""
    usage, table = model.character_usage, PhraseTable()

    class Usage:
        def probability(self, phrase: Sequence[str]) -> float:
            return usage.score(NO_CONTEXT, usage.encode(phrase))[0]

        def probability_change(self, context: object, phrase: Sequence[str]) -> float:
            return self.probability(phrase)

    sentences = [[token.form for token in tokenize(text)] for text in texts]
    for phrase in {
        tuple(words[start : start + length])
        for words in sentences
        for start in range(len(words))
        for length in range(1, LONGEST_PHRASE + 1)
    }:
        for entry in model.phrases.lookup(" ".join(phrase)):
            table.add(phrase, tuple(characters(entry.chinese)), entry.forward)
    decoder = StackDecoder(table, Usage())
    with warnings.catch_warnings(action="ignore"):  # It gives up on a word that the table lacks.
        return timed(lambda: [decoder.translate(words) for words in sentences])[1]


def command_cost(*arguments: str) -> tuple[float, float]:
    """Wall seconds and peak megabytes of one whole `smt` process."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "smt", *arguments], stdout=subprocess.DEVNULL)
    peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main(corpus: Path) -> None:
    # First, because a child's peak memory starts from its parent's.
    seconds, peak = sorted(command_cost("translate", "Hello.") for _ in range(5))[2]
    print(f'smt translate "Hello.": {seconds:.2f} s wall, {peak:.0f} MB')

    test = read_pairs(corpus / "tatoeba/test.tsv")
    texts, references = [pair.english for pair in test], [pair.chinese for pair in test]
    for method in ("greedy", "additive", "words", "phrases", "beam"):
        model = smt.Model.load(smt.load_model().name)  # with empty caches
        smt.translate("Hello.", method, model=model)
        seconds = timed(lambda m=method, model=model: translate_all(texts, m, model))[1]
        print(f"{method}: {len(texts) / seconds:.0f} sentences/s")
    some = texts[:NLTK_SENTENCES]
    print(f"NLTK's StackDecoder: {len(some) / nltk_seconds(model, some):.1f} sentences/s")

    news = [pair.english for pair in read_pairs(corpus / "news/ntrex.tsv")]
    long = [text for text in news if 55 <= len(text.split()) <= 65]
    times = [timed(lambda text=text: smt.translate(text, model=model))[1] for text in long]
    print(
        f"{len(long)} sentences of 55-65 words, full trace: "
        f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s"
    )

    pairs = corpus / "tatoeba/train.tsv"
    own, seconds = timed(lambda: train([PairSource(pairs.name, read_pairs(pairs))]))
    print(f"training on {pairs.name}: {seconds:.0f} s, and {timed(own.to_bytes)[1]:.0f} s to save")
    dev = read_pairs(corpus / "tatoeba/dev.tsv")
    weights, seconds = timed(
        lambda: {method: tune(own, method, dev, lambda _: None) for method in ("words", "phrases")}
    )
    print(f"tuning words and phrases: {seconds:.0f} s")
    for method in ("phrases", "beam"):
        scores = score(translate_all(texts, method, own.with_weights(weights)), references)
        print(f"that model, {method}: BLEU {scores.bleu:.1f}, chrF {scores.chrf:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    main(parser.parse_args().corpus)

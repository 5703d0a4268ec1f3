"""Training speed: IBM Model 1 against NLTK's, and an upload as the Own data page trains it.

    python benchmarks/training.py CORPUS/tatoeba/train.tsv

Both Model 1s get the same words, allow NULL, and are timed from lists of words to a table.
"""

import argparse
import os
import time
from pathlib import Path

import numpy as np
from nltk.translate import AlignedSent, IBMModel1

from smt import load_model, translate
from smt.corpus.files import BROWSER_LIMITS, File
from smt.corpus.pairs import Pair, read_corpus, read_pairs
from smt.jobs.task import Task
from smt.jobs.training import train_upload
from smt.model.model import Model
from smt.text import chinese, english
from smt.training.alignment import Direction, Grid, expected_counts
from smt.training.sentences import Sentences

ITERATIONS, UPLOADED_PAIRS, COMPARED_WORDS = 5, 5000, 1000


def model_1(pairs: list[Pair]) -> None:
    sources = [[token.lemma for token in english.tokenize(pair.english)] for pair in pairs]
    targets = [chinese.segment(chinese.normalize(pair.chinese)) for pair in pairs]

    start = time.process_time()
    grid = Grid(Sentences.of(sources), Sentences.of(targets))
    direction = Direction(grid)
    for _ in range(ITERATIONS):
        direction.maximise(expected_counts(grid, lambda batch: direction.expect(batch, False)))
    ours = time.process_time() - start

    start = time.process_time()
    table = IBMModel1(list(map(AlignedSent, targets, sources)), ITERATIONS).translation_table
    theirs = time.process_time() - start

    print(f"Model 1, {len(pairs):,} pairs, {ITERATIONS} iterations, CPU time with set-up")
    print(f"  ours {ours:.2f} s, NLTK {theirs:.2f} s: {theirs / ours:.0f} times as fast")

    # The tables differ a little, since NLTK miscounts a word that a sentence repeats.
    same = 0
    for word in np.argsort(-np.bincount(grid.english.ids))[:COMPARED_WORDS]:
        couples = np.flatnonzero(grid.couple_english == word)
        met = [grid.chinese.vocabulary[n] for n in grid.couple_chinese[couples]]
        chances = [table[target][grid.english.vocabulary[word]] for target in met]
        same += np.argmax(chances) == direction.table[couples].argmax()
    print(f"  the same best translation for {same:,} of the {COMPARED_WORDS:,} commonest words")


def upload(pairs: list[Pair]) -> None:
    chosen = pairs[:: max(1, len(pairs) // UPLOADED_PAIRS)][:UPLOADED_PAIRS]
    data = "\n".join(map("\t".join, chosen)).encode()
    built_in = load_model()
    translate(chosen[0].english, model=built_in)  # A server has done this before any upload.

    start, cpu = time.perf_counter(), sum(os.times()[:4])  # with the worker's CPU time
    task = Task(train_upload, read_corpus(File("upload", data, BROWSER_LIMITS)), None)
    task.wait()
    if task.error:
        raise SystemExit(task.error)
    model = Model.from_bytes(task.result, "upload")
    print(f"{len(chosen):,} uploaded pairs, from bytes to a first translation")
    for name, way in (("alone", model), ("and on top", model.on_top_of(built_in))):
        translate(chosen[0].english, model=way)
        wall, used = time.perf_counter() - start, sum(os.times()[:4]) - cpu
        print(f"  {name}: {wall:.1f} s, of which CPU {used:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time training.")
    parser.add_argument("pairs", type=Path)
    corpus = read_pairs(parser.parse_args().pairs)
    model_1(corpus)
    upload(corpus)

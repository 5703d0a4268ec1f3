"""This version's speed beside another's, which is a checkout in the folder OTHER.

    python -m benchmarks.release CORPUS OTHER [METHOD ...]

Each version has a fresh process, with its tables loaded and its caches cold. They take turns at a
few sentences at a time, so that a busy machine slows both alike. Times are CPU time.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from smt.corpus.pairs import read_pairs
from smt.methods import METHODS
from smt.resources import ROOT

# It uses only calls that every release has.
WORKER = """
import json, sys, time
import smt

method, record, model = json.loads(sys.argv[1])
model = smt.load_model(model)
smt.translate(sys.argv[2], method, usage=1, model=model)
print(flush=True)
for line in sys.stdin:
    batch, began = json.loads(line), time.process_time()
    texts = [smt.translate(text, method, model=model, record=record).text for text in batch]
    print(json.dumps([time.process_time() - began, texts]), flush=True)
"""
TURNS = 50
NEW = ("neural", "hybrid")  # which 0.2.0 lacks


def side_by_side(
    other: Path, method: str, lines: list[str], record: bool = False, model: str | None = None
) -> tuple[list[float], list[list[str]]]:
    """The seconds and the translations of the other version, and of this one."""
    warm_up = (
        "斑馬很快。"
        if METHODS[method].from_chinese
        else "Nobody told Rose, or Rose's zebras, to hum."
    )
    workers = [
        subprocess.Popen(
            [sys.executable, "-c", WORKER, json.dumps([method, record, path]), warm_up],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(folder), "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for folder, path in ((other, None), (ROOT, model))
    ]
    for worker in workers:
        worker.stdout.readline()
    seconds, texts, size = [0.0, 0.0], [[], []], max(1, len(lines) // TURNS)
    for start in range(0, len(lines), size):
        for side, worker in enumerate(workers):
            print(json.dumps(lines[start : start + size]), file=worker.stdin, flush=True)
            spent, found = json.loads(worker.stdout.readline())
            seconds[side] += spent
            texts[side] += found
    for worker in workers:
        worker.communicate()
    return seconds, texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("other", type=Path)
    parser.add_argument("methods", nargs="*", default=[m for m in METHODS if m not in NEW])
    parser.add_argument("--pairs", default="tatoeba/test.tsv")
    parser.add_argument("--most", type=int, default=1000, help="sentences, for a quick method")
    parser.add_argument("--record", action="store_true")
    parser.add_argument("--model", help="for this version")
    options = parser.parse_args()
    pairs = read_pairs(options.corpus / options.pairs)
    print(
        f"{'method':18}{'sentences':>10}{'other, ms':>11}{'ours, ms':>10}{'rate':>7}{'differ':>8}"
    )
    for name in options.methods:
        method = METHODS[name]
        lines = [pair[method.from_chinese] for pair in pairs[: options.most // method.slowness]]
        (theirs, ours), texts = side_by_side(
            options.other.resolve(), name, lines, options.record, options.model
        )
        each, differ = 1000 / len(lines), sum(a != b for a, b in zip(*texts, strict=True))
        print(
            f"{name:18}{len(lines):10}{theirs * each:11.2f}{ours * each:10.2f}"
            f"{theirs / ours:6.2f}x{differ:8}",
            flush=True,
        )


if __name__ == "__main__":
    main()

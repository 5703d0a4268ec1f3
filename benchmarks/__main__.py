"""Time every feature through every interface, and print each figure beside its target.

The exit status is 1 if a target was missed. Use an otherwise idle Linux or macOS computer.
"""

import argparse
import os
import time
from importlib import import_module
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # It must be set before NumPy is imported.

from benchmarks.inputs import Inputs
from benchmarks.table import Table

USUAL = ("python", "command", "pages", "browser", "against_nltk")
LONG = ("classroom", "tatoeba", "scale")


def main() -> int:
    parts = {name: import_module(f"benchmarks.{name}") for name in USUAL + LONG}
    titles = {name: part.__doc__.splitlines()[0] for name, part in parts.items()}
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:14}{title}" for name, title in titles.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("corpus", type=Path, help="the folder that data/README.md describes")
    about = f"some of the parts below, or all (default: {' '.join(USUAL)})"
    parser.add_argument("parts", nargs="*", default=USUAL, metavar="PART", help=about)
    about = "how long the classroom's lesson lasts (default: %(default)s)"
    parser.add_argument("--seconds", type=int, default=180, help=about)
    about = "how many students are in it (default: %(default)s)"
    parser.add_argument("--students", type=int, default=60, help=about)
    options = parser.parse_intermixed_args()
    if unknown := set(options.parts) - {*parts, "all"}:
        parser.error(f"there is no part {unknown.pop()!r}")
    if not (options.corpus / "tatoeba/test.tsv").is_file():
        parser.error(f"{options.corpus} has no tatoeba/test.tsv")

    began, table = time.perf_counter(), Table()
    with Inputs(options.corpus.resolve(), options.seconds, options.students) as inputs:
        for name in parts if "all" in options.parts else options.parts:
            table.begin(titles[name])
            for row in parts[name].measure(inputs):
                table.add(row)
    print(f"\n{table.summary} That took {(time.perf_counter() - began) / 60:.1f} minutes.")
    return 1 if table.missed else 0


if __name__ == "__main__":
    raise SystemExit(main())

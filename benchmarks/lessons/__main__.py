"""Write the four lesson plans from their templates, the model and the public test sets' scores.

python -m benchmarks.lessons
"""

import argparse
import sys
from pathlib import Path

import smt
from benchmarks.lessons.evidence import Evidence
from benchmarks.lessons.plans import DOCS, PLANS, write_plan
from smt.evaluation.sentences import RESULTS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, help="in place of the built-in one")
    parser.add_argument("--results", type=Path, default=RESULTS, help="the test sets' scores")
    parser.add_argument("--output", type=Path, default=DOCS, help="a folder")
    options = parser.parse_args()
    try:
        evidence = Evidence(smt.load_model(options.model), options.results)
    except (smt.InputError, OSError) as error:
        sys.exit(str(error))
    options.output.mkdir(parents=True, exist_ok=True)
    faults = []
    for name in PLANS:
        try:
            plan = write_plan(name, evidence)
        except smt.InputError as error:
            faults.append(f"{name} was left as it is. {error}")
        else:
            (options.output / name).write_text(plan, encoding="utf-8", newline="\n")
            print(f"Wrote {options.output / name}")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()

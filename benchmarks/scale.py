"""Time and peak memory of `smt train` on a quarter of the laws of Taiwan, and on all of them.

    python benchmarks/scale.py CORPUS

The quarter is every fourth line, so it is a quarter of the work. Needs Linux.
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def main(corpus: Path) -> None:
    laws = corpus / "more-pairs/taiwan-laws.tsv.gz"
    with tempfile.TemporaryDirectory() as folder:
        quarter, output = Path(folder, "quarter.tsv"), Path(folder, "laws.smt")
        with gzip.open(laws) as lines:
            quarter.write_bytes(b"".join(line for n, line in enumerate(lines) if n % 4 == 0))
        for pairs in (quarter, laws):
            command = [sys.executable, "-m", "smt", "train", pairs, "--output", output]
            process = subprocess.Popen(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
            _, status, used = os.wait4(process.pid, 0)
            if status:
                sys.exit("Training failed.")
            print(
                f"{pairs.name}: {used.ru_utime + used.ru_stime:.0f} CPU s, "
                f"{used.ru_maxrss / 1e6:.1f} GB, model {output.stat().st_size / 1e6:.0f} MB"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    main(parser.parse_args().corpus)

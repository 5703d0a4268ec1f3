"""What the commands say on standard error."""

import sys
from collections.abc import Iterable
from typing import Any

from smt.corpus.files import Skipped, summarise, tidy


def note(message: str) -> None:
    print(f"smt: {tidy(message)}", file=sys.stderr)


def note_skipped(name: str, skipped: Iterable[Skipped]) -> None:
    for sentence in summarise(skipped):
        note(f"{name}: {sentence}")


class Progress:
    """A bar for each stage on a terminal, and a line for each in a log."""

    def __init__(self) -> None:
        self._stage = ""
        self._bar: Any = None

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        self._close(finished=failure is None)

    def __call__(self, stage: str, share: float) -> None:
        if stage != self._stage:
            self._close(finished=True)
            self._open(stage)
        if self._bar is not None:
            self._bar.update(share - self._bar.n)

    def _open(self, stage: str) -> None:
        self._stage = stage
        if not sys.stderr.isatty():
            note(stage)
            return
        from tqdm import tqdm

        layout = "{desc:<32.32} {percentage:3.0f}% {bar:30} {elapsed}"
        self._bar = tqdm(desc=tidy(stage), total=1, bar_format=layout, miniters=0)

    def _close(self, finished: bool) -> None:
        if self._bar is not None:
            self._bar.n = 1 if finished else self._bar.n
            self._bar.close()
            self._bar = None

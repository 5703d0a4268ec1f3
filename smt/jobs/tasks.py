"""One long call, such as a training. Tasks run one at a time, in the order asked for."""

import math
from collections.abc import Callable
from typing import Any

from smt.jobs.process import Process
from smt.jobs.scheduler import Kind, Work
from smt.jobs.worker import Worker

NICENESS = 8  # Pages and maps come first.


class Task(Work):
    """`function(*arguments, report=...)`. What it last reported is `progress`.

    A process each means that stopping is immediate, and that the memory is given back. One that
    has rested starts again from the beginning.
    """

    kind, grace = Kind.TASK, 0.0

    def __init__(
        self, function: Callable[..., Any], *arguments: Any, patience: float = math.inf
    ) -> None:
        super().__init__()
        self._call, self.patience = (function, *arguments), patience
        self.progress: Any = None
        self.result: Any = None
        self.attend()

    @property
    def finished(self) -> bool:
        return self.result is not None

    @property
    def ahead(self) -> int:
        """How many tasks it still waits for."""
        if self.has_worker:
            return 0
        return sum(other.has_worker or other.rank < self.rank for other in self.rivals())

    def take_turn(self, worker: Worker) -> None:
        worker.stop()  # There is not the memory for both.
        process = Process(NICENESS)
        try:
            self.result = process.call(
                *self._call, progress=self._note, is_abandoned=self.is_abandoned
            )
        finally:
            process.stop()
            if not self.finished:
                self.progress = None

    def _note(self, progress: Any) -> None:
        self.progress = progress

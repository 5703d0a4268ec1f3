"""The Learn page's tuning of the built-in model. Each size is run once, for all visitors."""

import threading
from collections.abc import Callable

from smt.api import load_model
from smt.jobs.tasks import Task
from smt.training.classroom_tuning import Tuning, split, watch_tuning

PATIENCE = 15  # seconds for which it runs with nobody on its page

_tasks: dict[int, Task] = {}
_lock = threading.Lock()


def tuning_task(size: int) -> Task:
    """Its progress and its result are each a `Tuning`."""
    with _lock:
        if size not in _tasks:
            _tasks[size] = Task(_tune, size, patience=PATIENCE)
        return _tasks[size]


def forget_failure(size: int) -> None:
    with _lock:
        if size in _tasks and _tasks[size].error:
            del _tasks[size]


def _tune(size: int, report: Callable[[Tuning], None]) -> Tuning:
    return watch_tuning(load_model(), *split(size), report)

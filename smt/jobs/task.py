"""One long call, such as training, in a process of its own. Tasks run in the order asked for.

A process each means that cancelling is immediate, and that the memory is given back.
"""

import threading
from collections.abc import Callable
from typing import Any

from smt.errors import InputError
from smt.jobs.process import Process

_queue: list["Task"] = []  # The first is running.
_change = threading.Condition()


class Task:
    """Starts `function(*arguments, report=...)`. What it last reported is `progress`."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.progress: Any = None
        self.result: Any = None
        self.error: str | None = None
        self.cancelled = False
        self._process: Process | None = None
        self._thread = threading.Thread(target=self._run, args=(function, arguments), daemon=True)
        with _change:
            _queue.append(self)
        self._thread.start()

    @property
    def ahead(self) -> int:
        """How many tasks it still waits for."""
        with _change:
            return _queue.index(self) if self in _queue else 0

    @property
    def done(self) -> bool:
        return self.cancelled or not self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def cancel(self) -> None:
        with _change:
            self.cancelled = True
            _change.notify_all()
        self._stop()

    def _stop(self) -> None:
        if self._process:
            self._process.stop()

    def _run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        with _change:
            _change.wait_for(lambda: self.cancelled or not self.ahead)
        try:
            if not self.cancelled:
                self._process = Process()
            if self._process and not self.cancelled:  # It may have been cancelled meanwhile.
                self.result = self._process.call(function, *arguments, progress=self._note)
        except (InputError, OSError) as error:
            self.error = None if self.cancelled else str(error)
        finally:
            self._stop()
            with _change:
                _queue.remove(self)
                _change.notify_all()

    def _note(self, progress: Any) -> None:
        self.progress = progress

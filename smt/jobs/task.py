"""One long call, such as training, in a process of its own. Tasks run one after another.

A process each means that cancelling is immediate, and that the memory is given back.
"""

import threading
from collections.abc import Callable
from typing import Any

from smt.errors import InputError
from smt.jobs.process import Process

_turn = threading.Lock()


class Task:
    """Starts `function(*arguments, report=...)`. What it last reported is `progress`."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.progress: Any = None
        self.result: Any = None
        self.error: str | None = None
        self.cancelled = False
        self._process: Process | None = None
        self._thread = threading.Thread(target=self._run, args=(function, arguments), daemon=True)
        self._thread.start()

    @property
    def waiting(self) -> bool:
        """Whether it is still behind another task."""
        return self._process is None and not self.done

    @property
    def done(self) -> bool:
        return self.cancelled or not self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def cancel(self) -> None:
        self.cancelled = True
        self._stop()

    def _stop(self) -> None:
        if self._process:
            self._process.stop()

    def _run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        with _turn:
            try:
                self._process = Process()
                if not self.cancelled:
                    self.result = self._process.call(function, *arguments, progress=self._note)
            except (InputError, OSError) as error:
                self.error = None if self.cancelled else str(error)
            finally:
                self._stop()

    def _note(self, progress: Any) -> None:
        self.progress = progress

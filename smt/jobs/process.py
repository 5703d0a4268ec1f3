"""A second Python process that calls functions for this one, and ends when this one does.

It is loky's, since `multiprocessing` would run the main script again, and under Streamlit that is
the app. Each has a pool to itself, so that one can be stopped without harm to the others.
"""

import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any

from smt.errors import InputError
from smt.jobs.memory import return_freed_memory

STOPPED = "The worker process stopped, perhaps for lack of memory. Try again."
LOOK_EVERY = 0.1  # seconds, for progress and for whether the call is still wanted
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # loky replaces a process that has grown by this much. Loading every table must be allowed.
    "LOKY_MAX_MEMORY_LEAK_SIZE": str(10**9),
}


class Abandoned(Exception):
    """Nobody wanted the answer any more, so the process was stopped."""


class Process:
    """One thread at a time may use it. With more `niceness`, it gives way to other processes."""

    def __init__(self, niceness: int = 0) -> None:
        import loky  # Only now, so that the first page starts sooner.

        self._pipe, theirs = Pipe()
        self._pool = loky.ProcessPoolExecutor(
            1, initializer=_begin, initargs=(theirs, niceness), env=_ENVIRONMENT
        )
        self.alive = True

    def call(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        progress: Callable[[Any], None] | None = None,
        is_abandoned: Callable[[], bool] = lambda: False,
    ) -> Any:
        """`function(*arguments)`, all picklable. With `progress`, it is passed `report=` too."""
        try:
            future = self._pool.submit(_call, function, arguments, progress is not None)
            while True:
                done = wait([future], LOOK_EVERY).done
                while progress and self._pipe.poll():
                    progress(self._pipe.recv())
                if done:
                    result, problem = future.result()
                    break
                if is_abandoned():
                    self.stop()
                    raise Abandoned
        except BrokenExecutor, OSError:  # The system may also refuse to start a process.
            self.stop()
            raise InputError(STOPPED) from None
        if problem:
            raise InputError(problem)
        return result

    def stop(self) -> None:
        self.alive = False
        self._pool.shutdown(kill_workers=True)


# The rest runs in the second process.

_parent: Any = None  # the pipe to it


def _begin(pipe: Any, niceness: int) -> None:
    global _parent
    _parent = pipe
    return_freed_memory()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """However the parent ends, its pipe closes, and that ends this process even in mid-call."""
    with suppress(EOFError, OSError):
        _parent.recv()
    os._exit(0)


def _call(
    function: Callable[..., Any], arguments: tuple[Any, ...], reports: bool
) -> tuple[Any, str | None]:
    """The result, or what went wrong. loky would keep an exception, and so the arguments too."""
    keywords = {"report": _parent.send} if reports else {}
    try:
        return function(*arguments, **keywords), None
    except InputError as error:
        return None, str(error)
    except Exception as error:
        traceback.print_exc()
        return None, failure(error)


def failure(error: Exception) -> str:
    return f"The job failed with {type(error).__name__}; see the app's log."

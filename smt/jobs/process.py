"""A second Python process that calls functions for this one, and ends when this one does.

`multiprocessing` will not do: where it spawns, the child runs the main script again, and under
Streamlit that is the app. So the child is started afresh, and the two talk through its pipes.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from smt.errors import InputError

STOPPED = "The worker process stopped, perhaps for lack of memory. Try again."
_PROGRESS, _RESULT, _ERROR = range(3)
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # Linux then gives back each large array as it is freed, which lowers training's peak.
    "MALLOC_MMAP_THRESHOLD_": str(4 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(32 * 2**20),
}


class Process:
    """One thread at a time may `call`; any may `stop`."""

    def __init__(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-c", f"from {__name__} import serve; serve()"],
            cwd=Path(__file__).resolve().parents[2],  # where this very package is imported from
            env=os.environ | _ENVIRONMENT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def call(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        progress: Callable[[Any], None] | None = None,
    ) -> Any:
        """`function(*arguments)`, all picklable. With `progress`, it is passed `report=` too."""
        assert self._child.stdin and self._child.stdout
        try:
            _send(self._child.stdin, pickle.dumps((function, arguments, progress is not None)))
            kind, value = pickle.load(self._child.stdout)
            while progress and kind == _PROGRESS:
                progress(value)
                kind, value = pickle.load(self._child.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            raise InputError(STOPPED) from None
        if kind == _ERROR:
            raise InputError(value)
        return value

    def stop(self) -> None:
        self._child.kill()
        with suppress(OSError), self._child:  # closes the pipes, and waits
            pass


_queue: list["Task"] = []  # The first is running.
_change = threading.Condition()


class Task:
    """One long call, such as training: `function(*arguments, report=...)`.

    Tasks run in the order asked for. A process each means that cancelling is immediate, and that
    the memory is given back. What it last reported is `progress`.
    """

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


def serve() -> None:
    """The child's side. A stray `print` goes to standard error, not into the pipe."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if sys.platform != "win32":
        os.nice(5)  # Pages come first.
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    while True:
        _answer(inbox.get(), answers)


def _listen(requests: IO[bytes], inbox: "queue.SimpleQueue[bytes]") -> None:
    """However the parent ends, its pipe closes, and that ends the child even in mid-call."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)


def _answer(request: bytes, answers: IO[bytes]) -> None:
    try:
        function, arguments, reports = pickle.loads(request)
        keywords = {"report": lambda value: _send(answers, (_PROGRESS, value))} if reports else {}
        _send(answers, (_RESULT, function(*arguments, **keywords)))
    except InputError as error:
        _send(answers, (_ERROR, str(error)))
    except Exception as error:
        traceback.print_exc()
        _send(answers, (_ERROR, f"The job failed with {type(error).__name__}; see the app's log."))


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()

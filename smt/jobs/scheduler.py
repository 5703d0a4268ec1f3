"""One queue for all heavy work, and the few workers that take from it.

    the first worker    questions
    the second          questions, then turns
    the third           tasks; with a core to spare, also questions and turns

So a question never waits behind a map or a training. Work runs only while someone keeps asking
after it: the rest leaves the queue, and comes back when it is next attended.
"""

import os
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum, auto
from typing import Any, Self

from smt.api import load_model
from smt.errors import InputError
from smt.jobs.process import Abandoned, failure
from smt.jobs.worker import Worker
from smt.methods import run
from smt.model.model import Model
from smt.settings import Settings

WARM_UP_AFTER = 1.5  # seconds
# Between them, they read every table. The Chinese is Simplified, so that jieba is loaded too.
WARM_UPS = {"phrases": "Ready.", "words": "Ready.", "hybrid": "Ready.", "tree": "It is ready."}
WARM_UPS |= {"rules": "It is ready.", "charniak": "准备好了。"}


class Kind(Enum):
    QUESTION = auto()  # one short call, for a page that is being drawn
    TURNS = auto()  # many translations, a few at a time
    TASK = auto()  # one long call


_queue: list[Work] = []  # oldest first
_lanes: list[_Lane] = []
_change = threading.Condition()  # guards both, and tells of any change to them or to any work
_keeps_warm, _closed = threading.Event(), threading.Event()


class Work:
    kind: Kind
    patience: float  # seconds for which it runs with nobody asking after it
    grace = 5.0  # and for which a call may then go on, since a new worker takes time to start

    def __init__(self) -> None:
        self.rank = time.monotonic()  # of its kind, the lowest goes first
        self.error: str | None = None
        self.cancelled = self.has_worker = False
        self._wanted_until = 0.0

    @property
    def finished(self) -> bool:
        raise NotImplementedError

    def take_turn(self, worker: Worker) -> None:
        raise NotImplementedError

    @classmethod
    def first_of(cls, waiting: Sequence[Self]) -> Self | None:
        return min(waiting, key=lambda work: work.rank, default=None)

    @property
    def running(self) -> bool:
        return not (self.finished or self.cancelled or self.error)

    @property
    def is_wanted(self) -> bool:
        return self.running and time.monotonic() < self._wanted_until

    def is_abandoned(self) -> bool:
        return _closed.is_set() or time.monotonic() > self._wanted_until + self.grace

    def rivals(self) -> list[Work]:
        """The other work of its kind in the queue."""
        return [w for w in list(_queue) if w.kind is self.kind and w.is_wanted and w is not self]

    def attend(self, seconds: float = 0) -> None:
        """Start it or keep it going, and wait this long at most for it to end."""
        with _change:
            if not self.running:
                return
            _start_lanes()
            until = time.monotonic() + seconds + self.patience
            self._wanted_until = max(self._wanted_until, until)
            if self not in _queue:
                _queue.append(self)
                _change.notify_all()
            _change.wait_for(lambda: not self.running, seconds)

    def rest(self) -> None:
        """Give up its place until it is next attended."""
        with _change:
            self._wanted_until = min(self._wanted_until, time.monotonic())
            _change.notify_all()

    def cancel(self) -> None:
        self.cancelled = True
        self.rest()


def warm_up() -> None:
    """From now on, an idle worker loads the built-in model, so that no visitor waits for that."""
    if not _keeps_warm.is_set():
        with _change:
            _keeps_warm.set()
            _start_lanes()
            _change.notify_all()


def warm_up_soon() -> None:
    """Starting processes at once would take the cores from a browser that is drawing its page."""
    if not _keeps_warm.is_set():
        timer = threading.Timer(WARM_UP_AFTER, warm_up)
        timer.daemon = True
        timer.start()


def in_every_worker(function: Callable[..., Any], *arguments: Any) -> list[Future[Any]]:
    """Each worker that has a process calls this before it takes more work."""
    with _change:
        chores = {lane: Future[Any]() for lane in _lanes if lane.worker.alive}
        for lane, future in chores.items():
            lane.chores.append((future, function, arguments))
        _tidy_queue()
        _change.notify_all()
    return list(chores.values())


def close() -> None:
    """Stop the calls that are under way, for which Python would wait before it ended."""
    _closed.set()


def _start_lanes() -> None:
    if not _lanes:
        # There is no fourth: a worker takes half a gigabyte, and the server could not feed it.
        spare = (Kind.QUESTION, Kind.TURNS) if (os.process_cpu_count() or 1) > 2 else ()
        _lanes.append(_Lane(Kind.QUESTION, niceness=0))
        _lanes.append(_Lane(Kind.QUESTION, Kind.TURNS, niceness=3))
        _lanes.append(_Lane(Kind.TASK, *spare, niceness=3))


def _tidy_queue() -> None:
    _queue[:] = [work for work in _queue if work.is_wanted]


class _Lane:
    """A worker, and the thread that hands it these kinds of work, the first kind first."""

    def __init__(self, *kinds: Kind, niceness: int) -> None:
        self.kinds, self.worker, self.is_busy = kinds, Worker(niceness), False
        self.chores: deque[tuple[Future[Any], Callable[..., Any], tuple[Any, ...]]] = deque()
        self._cold: list[str] = []  # the methods that it has still to warm up
        threading.Thread(target=self._serve, name="scheduler", daemon=True).start()

    def _serve(self) -> None:
        while True:
            with _change:
                self.is_busy = False
                _change.notify_all()
                step = _change.wait_for(self._next_step)
                self.is_busy = True
                _change.notify_all()
            assert step
            step()
            del step  # An idle lane must not keep a visitor's text or model alive.

    def _next_step(self) -> Callable[[], None] | None:
        _tidy_queue()
        if _closed.is_set():
            return None
        if self.chores:
            return self._do_chore
        if not self.worker.alive and Kind.QUESTION in self.kinds:
            self._cold = list(WARM_UPS)
        # An earlier worker has more in its caches, and more of the processor.
        idle = [lane for lane in _lanes[: _lanes.index(self)] if not lane.is_busy]
        for kind in self.kinds:
            waiting = [work for work in _queue if work.kind is kind and not work.has_worker]
            if not waiting or any(kind in lane.kinds for lane in idle):
                continue
            if work := waiting[0].first_of(waiting):
                work.has_worker = True
                return lambda: self._give_turn(work)
        return self._warm_up if self._cold and _keeps_warm.is_set() else None

    def _give_turn(self, work: Work) -> None:
        try:
            work.take_turn(self.worker)
        except Abandoned:
            pass
        except InputError as error:
            work.error = str(error)
        except Exception as error:  # The lane must go on, whatever one visitor's work does.
            traceback.print_exc()
            work.error = failure(error)
        work.has_worker = False

    def _do_chore(self) -> None:
        future, function, arguments = self.chores.popleft()
        try:
            future.set_result(self.worker.process.call(function, *arguments))
        except Exception as error:
            future.set_exception(error)

    def _warm_up(self) -> None:
        try:
            self.worker.call(_try_method, load_model(), self._cold.pop(0))
        except Exception:  # Trying again would fail again. A page that needs it will say why.
            _keeps_warm.clear()


def _try_method(model: Model, method: str) -> None:
    with suppress(InputError):  # The model may have no parser, or no network.
        run(model, WARM_UPS[method], Settings(method))

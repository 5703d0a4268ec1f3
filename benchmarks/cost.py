"""What a piece of work costs: time on the clock, processor time and peak memory."""

import os
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import psutil

from smt.jobs.process import Process
from smt.resources import ROOT

SAMPLE_EVERY = 0.05  # seconds


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


class Watch:
    """Samples the resident memory of a process and all its children, for a `with` block."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._sample)
        self.megabytes: list[float] = []

    def __enter__(self) -> Watch:
        self._began, self._cpu_before = time.perf_counter(), self._cpu()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        seconds, cpu = time.perf_counter() - self._began, self._cpu() - self._cpu_before
        self._ended.set()
        self._thread.join()
        self.cost = Cost(seconds, cpu, max(self.megabytes))

    def _sample(self) -> None:
        while not self.megabytes or not self._ended.wait(SAMPLE_EVERY):
            self.megabytes.append(sum(self._of_each(lambda one: one.memory_info().rss)) / 1e6)

    def _cpu(self) -> float:
        return sum(self._of_each(lambda one: sum(one.cpu_times()[:4])))  # with ended children's

    def _of_each(self, ask: Callable[[psutil.Process], float]) -> Iterator[float]:
        with suppress(psutil.Error):  # Any of them may end at any moment.
            for process in (self._process, *self._process.children(recursive=True)):
                with suppress(psutil.Error):
                    yield ask(process)


def median_cost(pid: int, work: Callable[[Any], object], items: Iterable[Any]) -> Cost:
    """For `work` on one item, done by that process: the median time, and the mean CPU time."""
    waits = []
    with Watch(pid) as watch:
        for item in items:
            began = time.perf_counter()
            work(item)
            waits.append(time.perf_counter() - began)
    return Cost(statistics.median(waits), watch.cost.cpu / len(waits), watch.cost.megabytes)


def command_cost(*arguments: object) -> Cost:
    """One whole `smt` process."""
    command, before = [sys.executable, "-m", "smt", *map(str, arguments)], sum(os.times()[2:4])
    with (
        subprocess.Popen(
            command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as smt,
        Watch(smt.pid) as watch,
    ):
        notes = smt.communicate()[1]
    if smt.returncode:
        raise RuntimeError(notes.decode())
    return watch.cost._replace(cpu=sum(os.times()[2:4]) - before)


class Fresh:
    """A new Python process for a `with` block, so that its memory and caches are its own."""

    def __enter__(self) -> Fresh:
        self._process = Process()
        self.call = self._process.call
        self._pid = self.call(os.getpid)
        return self

    def __exit__(self, *_: object) -> None:
        self._process.stop()

    def cost(self, function: Callable[..., Any], *arguments: Any) -> Cost:
        """Of one call there. What it returned is then `result`."""
        with Watch(self._pid) as watch:
            self.result, seconds, cpu = self.call(_clocked, function, *arguments)
        return Cost(seconds, cpu, watch.cost.megabytes)

    def median_cost(self, function: Callable[[Any], Any], items: Iterable[Any]) -> Cost:
        seconds, cpu, megabytes = zip(*(self.cost(function, item) for item in items), strict=True)
        return Cost(statistics.median(seconds), statistics.mean(cpu), max(megabytes))


def _clocked(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float, float]:
    began, before = time.perf_counter(), time.process_time()
    return function(*arguments), time.perf_counter() - began, time.process_time() - before

"""The classroom: 30 students on one server, each changing something every five seconds."""

import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.cost import Watch
from benchmarks.inputs import Inputs
from benchmarks.pages import start_training
from benchmarks.server import serve
from benchmarks.student import Student
from benchmarks.table import Row, duration, timed
from benchmarks.visitor import Visitor

STUDENTS, PAUSE = 30, 5  # seconds
LEVEL = 0.05  # the most that memory may grow from the lesson's middle third to its last

Job = Callable[[Visitor, int], None]  # told how many times it has run


def measure(inputs: Inputs) -> Iterator[Row]:
    yield from _lesson(inputs, "Students alone", {}, within=1, megabytes=1500)
    pairs = inputs.largest_upload()
    jobs = {
        f"trainings on {len(pairs):,} pairs": partial(_train, inputs.file(pairs)),
        "maps of 30 sentences": _map,
    }
    yield from _lesson(inputs, "With two more, who train and map", jobs, within=2, megabytes=3000)


def _lesson(
    inputs: Inputs, title: str, jobs: dict[str, Job], within: int, megabytes: int
) -> Iterator[Row]:
    # One sentence in ten is news, which is three times as long.
    sentences = [pair.english for pair in inputs.everyday[:1800] + inputs.news[:200]]
    students = [Student(number, sentences) for number in range(STUDENTS)]
    changes = inputs.lesson_seconds // PAUSE
    with serve() as server, Watch(server.pid) as watch, ThreadPoolExecutor(STUDENTS + 2) as room:
        with Visitor(server.url) as teacher:
            teacher.open()
        end = time.perf_counter() + inputs.lesson_seconds + PAUSE
        working = {name: room.submit(_repeat, job, server.url, end) for name, job in jobs.items()}
        attending = [room.submit(one.attend, server.url, changes, PAUSE) for one in students]
        errors = [error for task in (*attending, *working.values()) if (error := task.exception())]

    yield timed(title, watch.cost)
    yield Row("  errors", str(len(errors)), None, "0", not errors)
    yield from (Row(f"    {error!r}", "") for error in errors)
    for name, task in working.items():
        yield Row(f"  {name}, finished", "" if task.exception() else str(task.result()))
    arrivals = [student.waits[0] for student in students if student.waits]
    yield Row("  all opening the app at once: the slowest", duration(max(arrivals)))
    waits = [wait for student in students for wait in student.waits[1:]]
    spread = f"{duration(statistics.median(waits))}, {duration(max(waits))}"
    yield Row(f"  {len(waits):,} answers: the median and the slowest", spread)
    most = statistics.quantiles(waits, n=20)[-1]
    yield Row("  95% of them within", duration(most), None, duration(within), most <= within)
    peak = watch.cost.megabytes
    yield Row("  memory", f"{peak:,.0f} MB", None, f"{megabytes:,} MB", peak <= megabytes)
    if not jobs:
        third = len(watch.megabytes) // 3
        growth = (
            statistics.mean(watch.megabytes[-third:])
            / statistics.mean(watch.megabytes[third:-third])
            - 1
        )
        what = "  its growth, from the middle third to the last"
        yield Row(what, f"{growth:.1%}", None, f"{LEVEL:.0%}", growth <= LEVEL)
    traces = sum(len(student.traces) for student in students)
    wrong = sum(len(student.unlike_alone()) for student in students)
    yield Row(
        f"  of {traces:,} traces, those unlike the one alone", str(wrong), None, "0", not wrong
    )


def _repeat(job: Job, url: str, end: float) -> int:
    """How many times one more visitor finished this job before the lesson's end."""
    with Visitor(url) as visitor:
        begun = 0
        while time.perf_counter() < end:
            job(visitor, begun)
            visitor.wait(end)
            begun += 1
    return begun - 1


def _train(pairs: Path, visitor: Visitor, number: int) -> None:
    visitor.open("own_data")
    start_training(visitor, pairs)


def _map(visitor: Visitor, number: int) -> None:
    visitor.open("explore", over=30, seed=10 * number)

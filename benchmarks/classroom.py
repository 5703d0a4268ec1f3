"""The classroom: students on every page of one server, while one more trains and two draw maps."""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.cost import Watch
from benchmarks.inputs import Inputs
from benchmarks.pages import start_training
from benchmarks.server import Server, serve
from benchmarks.student import MARKS, NAME, Student
from benchmarks.table import Row, duration, timed
from benchmarks.visitor import Visitor

PAUSE, ANSWER_WITHIN, FORGOTTEN_WITHIN = 5, 1, 120  # seconds
MOST_MEGABYTES = 3000

Job = Callable[[Visitor, int], None]  # told how many times it has run


def measure(inputs: Inputs) -> Iterator[Row]:
    # One sentence in ten is news, which is three times as long.
    pairs = inputs.everyday[:1800] + inputs.news[:200]
    students = [Student(number, pairs) for number in range(inputs.students)]
    with serve(can_be_searched=True) as server:
        yield from _lesson(server, inputs, students)
        yield from _forgetting(server)
    with serve() as server:  # Another, which shares no result with the first.
        unlike = sum(len(one.unlike_alone(server.url)) for one in students if one.answers)
    answers = [answer for student in students for answer in student.answers]
    files = sum(answer.downloaded is not None for answer in answers)
    what = f"Of {len(answers):,} pages and {files:,} downloads, those unlike the ones alone"
    yield Row(what, str(unlike), None, "0", not unlike)


def _lesson(server: Server, inputs: Inputs, students: list[Student]) -> Iterator[Row]:
    upload = [NAME, *inputs.largest_upload()[:-5]]
    jobs = {
        f"trainings on {len(upload):,} pairs": partial(_train, inputs.file(upload)),
        "maps of 30 sentences": partial(_map, 0),
        "maps of them by another visitor": partial(_map, 1000),
    }
    changes = inputs.lesson_seconds // PAUSE
    with Visitor(server.url) as teacher:
        teacher.open()
        teacher.open(tab="methods")  # By the time it is whole, the workers have started.
        teacher.wait()
    with Watch(server.pid) as watch, ThreadPoolExecutor(len(students) + len(jobs)) as room:
        end = time.perf_counter() + inputs.lesson_seconds + PAUSE
        working = {name: room.submit(_repeat, job, server.url, end) for name, job in jobs.items()}
        attending = [room.submit(one.attend, server.url, changes, PAUSE) for one in students]
        errors = [error for task in (*attending, *working.values()) if (error := task.exception())]

    yield timed(f"{len(students)} students, {changes} changes each", watch.cost)
    yield Row("  errors", str(len(errors)), None, "0", not errors)
    yield from (Row(f"    {error!r}", "") for error in errors)
    for name, task in working.items():
        yield Row(f"  {name}, finished", "" if task.exception() else str(task.result()))
    peak = watch.cost.megabytes
    yield Row("  memory", f"{peak:,.0f} MB", None, f"{MOST_MEGABYTES:,} MB", peak <= MOST_MEGABYTES)
    yield from _waits(students)


def _waits(students: list[Student]) -> Iterator[Row]:
    arrivals = [student.answers[0].seconds for student in students if student.answers]
    yield Row("  all opening the app at once: the slowest", duration(max(arrivals)))
    answers = [answer for student in students for answer in student.answers[1:]]
    most = _most([answer.seconds for answer in answers])
    what = f"  95% of {len(answers):,} answers within"
    yield Row(what, duration(most), None, duration(ANSWER_WITHIN), most <= ANSWER_WITHIN)
    yield Row("Answers: the median; 95% within; the slowest", _spread([a.seconds for a in answers]))
    for page in sorted({answer.page for answer in answers}):
        own = [answer for answer in answers if answer.page == page]
        yield Row(f"  {len(own):,} on {page or 'translate'}", _spread([a.seconds for a in own]))
        if page in ("", "compare", "explore"):
            yield Row("    until all had filled in", _spread([a.until_whole for a in own]))


def _most(waits: Sequence[float]) -> float:
    return sorted(waits)[int(0.95 * len(waits))]


def _spread(waits: Sequence[float]) -> str:
    return "; ".join(map(duration, (statistics.median(waits), _most(waits), max(waits))))


def _forgetting(server: Server) -> Iterator[Row]:
    def found() -> Counter[str]:
        places = (place for mark in MARKS for place in server.holds(mark).items())
        return Counter(f"{where}: {thing}" for where, things in places for thing in things)

    due = time.perf_counter() + FORGOTTEN_WITHIN
    before = found().total()  # If nothing is found now, the search proves nothing.
    yield Row("Their texts and models held as they leave", f"{before:,}", None, "some", before > 0)
    time.sleep(max(0, due - time.perf_counter()))
    after = found()
    yield Row(f"  and {FORGOTTEN_WITHIN} s later", str(after.total()), None, "0", not after)
    yield from (Row(f"    {thing}", str(count)) for thing, count in after.items())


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
    if number:  # They try the last one's model, which a worker then holds.
        visitor.open(text=f"{NAME.english} is here.", method="hybrid")
    visitor.open("own_data")
    start_training(visitor, pairs)


def _map(first_seed: int, visitor: Visitor, number: int) -> None:
    visitor.open("explore", over=30, seed=first_seed + 10 * number)

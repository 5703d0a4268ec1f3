"""Translating many lines: one result for each, in order, on every core.

This process translates too, so a short job never waits for another to start. The others are
loky's, which can be sent a function from a notebook and do not run the main script again.
"""

import re
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from smt import methods
from smt.corpus.files import tidy
from smt.decoding.decode import Request
from smt.result import Trace
from smt.settings import MAX_CHARACTERS

LONGEST_LINE = 10 * MAX_CHARACTERS
# Work is counted in characters, times the method's slowness. A second does about 15,000.
WORK_A_CHUNK = 800
WORK_A_PROCESS = 25_000  # less would not repay starting one
CHUNKS_AHEAD = 3  # for each process, so that none runs dry while this one is busy

# As much as the decoder takes, cut at the end if possible, else after a sentence, else a word.
_MOST = f".{{1,{MAX_CHARACTERS - 1}}}"
_PART = re.compile(rf"{_MOST}.?$|{_MOST}(?:[.!?](?= )|[。！？])|{_MOST} |{_MOST}")


def translate_line(request: Request, line: str) -> Trace:
    """As `methods.translate`, but no line is too long to get an answer, so a long run goes on."""
    line = tidy(line)
    if len(line) <= MAX_CHARACTERS:
        return methods.translate(request, line)
    length = f"The line has {len(line):,} characters"
    if len(line) > LONGEST_LINE:
        refusal = f"{length}, over the limit of {LONGEST_LINE:,}, so it was not translated."
        return Trace(line, request.settings, (), (refusal,))
    parts = [methods.translate(request, part) for part in _PART.findall(line)]
    notes = [f"{length}, over {MAX_CHARACTERS:,}, so it was translated in parts."]
    notes += dict.fromkeys(message for part in parts for message in part.notes)
    sentences = tuple(sentence for part in parts for sentence in part.sentences)
    return replace(parts[0], source=line, sentences=sentences, notes=tuple(notes))


def translate_lines[Result](
    make_request: Callable[[], Request],
    lines: Sequence[str],
    keep: Callable[[Trace], Result],
    cores: int | None = None,
) -> Iterator[Result]:
    """`keep(trace)` for each line. Both functions are sent to the other processes."""
    request = make_request()
    slowness = methods.METHODS[request.settings.method].slowness
    work = [slowness * min(len(line), LONGEST_LINE) for line in lines]
    others = int(sum(work) // WORK_A_PROCESS)
    if others and cores != 1:
        import loky  # Only now, so that a short job starts sooner.

        others = min(others, (cores or loky.cpu_count()) - 1)
    if not others or cores == 1:
        for chunk in _chunks(lines, work):
            yield from _translate_chunk(request, keep, chunk)
        return

    pool = loky.ProcessPoolExecutor(others, initializer=_begin, initargs=(make_request, keep))
    waiting: deque[Future[list[Result]]] = deque()
    try:
        for chunk in _chunks(lines, work):
            if sum(not future.done() for future in waiting) < CHUNKS_AHEAD * others:
                waiting.append(pool.submit(_translate_there, chunk))
            else:
                waiting.append(Future())
                waiting[-1].set_result(_translate_chunk(request, keep, chunk))
            while waiting and waiting[0].done():
                yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()
    finally:
        pool.shutdown(kill_workers=True)


def _translate_chunk[Result](
    request: Request, keep: Callable[[Trace], Result], lines: Sequence[str]
) -> list[Result]:
    with methods.no_garbage_collection():
        return [keep(translate_line(request, line)) for line in lines]


def _chunks(lines: Sequence[str], work: Sequence[float]) -> Iterator[Sequence[str]]:
    start, total = 0, 0.0
    for end, more in enumerate(work, 1):
        total += more
        if total >= WORK_A_CHUNK or end == len(lines):
            yield lines[start:end]
            start, total = end, 0


# The rest runs in the other processes.

_job: dict[str, Any] = {}


def _begin(make_request: Callable[[], Request], keep: Callable[[Trace], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the first process's to handle.
    _job.update(request=make_request(), keep=keep)


def _translate_there(lines: Sequence[str]) -> list[Any]:
    return _translate_chunk(_job["request"], _job["keep"], lines)

"""`smt translate`: exactly one line out for each line in, unless an n-best list is asked for."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from smt.api import request_for
from smt.batch import translate_line, translate_lines
from smt.cli.arguments import model_from, settings_from
from smt.cli.notes import note
from smt.corpus.files import COMMAND_LINE_LIMITS, File, read_lines, split_lines
from smt.errors import InputError
from smt.result import Candidate, Trace

type Answer = tuple[tuple[str, ...], list[str]]
"""A line's notes, and what to print for it."""


def run(options: Namespace) -> None:
    for number, (notes, printed) in enumerate(_answers(options)):
        for message in notes:
            note(f"line {number + 1}: {message}")
        for line in printed:
            # As in Moses, an n-best list counts its lines from 0.
            print(f"{number} ||| {line}" if options.nbest else line, flush=True)


def _answers(options: Namespace) -> Iterator[Answer]:
    settings = settings_from(options, options.method)
    size = 1 if options.nbest is None else options.nbest
    make_request = partial(request_for, model_from(options), settings, options.trace, size)
    request = make_request()  # A bad setting or model is reported before any input is awaited.
    answer = _as_nbest if options.nbest else _as_json if options.trace else _as_text
    if options.text is not None:
        lines = split_lines(options.text) or [""]
    elif options.input and options.input != "-":
        lines = read_lines(options.input)
    elif sys.stdin is None:
        raise InputError("Standard input is closed. Give TEXT, or --input FILE.")
    elif sys.stdin.isatty():
        keys = "Ctrl-Z, then Enter" if sys.platform == "win32" else "Ctrl-D"
        note(f"Type a line at a time. To stop, press {keys}.")
        return (answer(translate_line(request, line)) for line in sys.stdin)
    else:
        lines = File("Standard input", sys.stdin.buffer.read(COMMAND_LINE_LIMITS.size + 1)).lines()
    return translate_lines(make_request, lines, answer)


def _as_text(trace: Trace) -> Answer:
    return trace.notes, [trace.text]


def _as_json(trace: Trace) -> Answer:
    return trace.notes, [json.dumps(trace.as_dict(), ensure_ascii=False)]


def _as_nbest(trace: Trace) -> Answer:
    return trace.notes, [_in_moses_format(one) for one in trace.nbest or [Candidate(())]]


def _in_moses_format(candidate: Candidate) -> str:
    text = candidate.text.replace("|", "&#124;")  # as Moses escapes it
    values = " ".join(f"{name}= {value:z.6g}" for name, value in candidate.features.items())
    return f"{text} ||| {values} ||| {candidate.score:z.6g}"

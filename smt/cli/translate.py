"""`smt translate`: exactly one line out for each line in."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterable

from smt import methods
from smt.api import load_model
from smt.cli.arguments import settings_from
from smt.cli.notes import note
from smt.corpus.files import COMMAND_LINE_LIMITS, File, read_lines, split_lines, tidy
from smt.decoding.settings import MAX_CHARACTERS, Settings
from smt.decoding.trace import Trace
from smt.errors import InputError
from smt.model.model import Model

LONGEST_LINE = 10 * MAX_CHARACTERS
# As much as the decoder takes, cut at the end if possible, else after a sentence, else a word.
_MOST = f".{{1,{MAX_CHARACTERS - 1}}}"
_PART = re.compile(rf"{_MOST}.?$|{_MOST}(?:[.!?](?= )|[。！？])|{_MOST} |{_MOST}")


def run(options: Namespace) -> None:
    settings = settings_from(options, options.method)
    model = load_model(options.model)
    for number, line in enumerate(_lines(options), 1):
        trace = translate_line(model, line, settings, options.trace)
        for message in trace.notes:
            note(f"line {number}: {message}")
        output = json.dumps(trace.as_dict(), ensure_ascii=False) if options.trace else trace.text
        print(output, flush=True)


def translate_line(model: Model, line: str, settings: Settings, record: bool = False) -> Trace:
    """As `methods.run`, except that no line is too long to get an answer, so a long run goes on."""
    line = tidy(line)
    if len(line) <= MAX_CHARACTERS:
        return methods.run(model, line, settings, record)
    length = f"The line has {len(line):,} characters"
    if len(line) > LONGEST_LINE:
        refusal = f"{length}, over the limit of {LONGEST_LINE:,}, so it was not translated."
        return Trace(line, settings, (), (refusal,))
    parts = [methods.run(model, part, settings, record) for part in _PART.findall(line)]
    notes = [f"{length}, over {MAX_CHARACTERS:,}, so it was translated in parts."]
    notes += dict.fromkeys(message for part in parts for message in part.notes)
    sentences = tuple(sentence for part in parts for sentence in part.sentences)
    return Trace(line, settings, sentences, tuple(notes))


def _lines(options: Namespace) -> Iterable[str]:
    if options.text is not None:
        return split_lines(options.text) or [""]
    if options.input and options.input != "-":
        return read_lines(options.input)
    if sys.stdin is None:
        raise InputError("Standard input is closed. Give TEXT, or --input FILE.")
    if sys.stdin.isatty():
        note("Type a line at a time. An end of file (Ctrl-D) stops.")
        return sys.stdin
    return File("Standard input", sys.stdin.buffer.read(COMMAND_LINE_LIMITS.size + 1)).lines()

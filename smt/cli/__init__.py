"""The `smt` command. Results go to standard output; progress and notes go to standard error.

Each command is a module with a `run`, imported only when chosen, so that `smt translate` starts
without the libraries that training and the app need.
"""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from smt.cli.arguments import parse
from smt.cli.notes import note
from smt.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        options = parse(arguments)
        import_module(f"smt.cli.{options.command.replace('-', '_')}").run(options)
        print(end="", flush=True)  # so that a failure to write is caught here
    except InputError as error:
        note(str(error))
        return 2
    except KeyboardInterrupt:
        note("Interrupted.")
        return 130
    except BrokenPipeError:  # as in `smt translate | head`
        _drop_unwritten_output()
    except (OSError, MemoryError) as error:  # such as a full disk
        note(str(error) or "There is not enough memory.")
        _drop_unwritten_output()
        return 1
    return 0


def _drop_unwritten_output() -> None:
    """Python would try again to write it on leaving, and change the exit status to 120."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

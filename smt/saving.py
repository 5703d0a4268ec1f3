"""The one way to write a file: beside it, and then rename, so that it is never seen half written.

A save that is killed cannot tidy up. So the partial file is named for its process, and the next
save of that kind of file in that folder removes it.
"""

import errno
import os
from contextlib import suppress
from glob import escape
from pathlib import Path

import psutil

from smt.errors import InputError

_SYSTEM_FAILURES = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO}


def check_folder(path: Path) -> None:
    """Refuse, before any slow work, a path whose folder cannot be written to."""
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: {path.parent} is not a folder open to writing.")


def save(path: Path, data: bytes) -> None:
    """A bad path is an `InputError`. A full or failing disk is an `OSError`."""
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        _remove_abandoned(path)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        message = f"Cannot write {path}: {error.strerror}."
        if error.errno in _SYSTEM_FAILURES:
            raise OSError(message) from error
        raise InputError(message) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _remove_abandoned(path: Path) -> None:
    for partial in path.parent.glob(f".*{escape(path.suffix or path.name)}.*.partial"):
        with suppress(ValueError, OverflowError, OSError):  # Then it is not ours to remove.
            if not psutil.pid_exists(int(partial.name.split(".")[-2])):
                partial.unlink()

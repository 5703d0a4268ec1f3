"""A file, gzipped or not, as lines of text."""

import gzip
import zlib
from pathlib import Path

import charset_normalizer

from smt.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "cp950", "gb18030"]


def decode(data: bytes, name: str) -> str:
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16, Big5 or GB18030.")
    return str(match)


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this never splits at a form feed or a Unicode separator."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def read_lines(path: str | Path) -> list[str]:
    try:
        data = Path(path).read_bytes()
        data = gzip.decompress(data) if str(path).endswith(".gz") else data
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"Cannot read {path}: {getattr(error, 'strerror', None) or error}."
        ) from None
    return split_lines(decode(data, str(path)))

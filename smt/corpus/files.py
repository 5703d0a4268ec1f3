"""A user's file, gzipped or not, as bytes, text or lines, and the lines that were left out."""

import gzip
import io
import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath
from typing import NamedTuple

import charset_normalizer

from smt.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "cp950", "gb18030", "cp1252"]
_GZIP = b"\x1f\x8b"
_LINES_NAMED = 8
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff]")


class Limits(NamedTuple):
    """The most that one file may hold, unpacked."""

    megabytes: int
    rows: int

    @property
    def size(self) -> int:
        return self.megabytes * 1_000_000

    @property
    def marks(self) -> int:
        """Line breaks, tags or the like. Each costs a reader far more than its byte or two."""
        return self.size // 10


BROWSER_LIMITS = Limits(megabytes=20, rows=100_000)
COMMAND_LINE_LIMITS = Limits(megabytes=500, rows=5_000_000)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    limits: Limits = COMMAND_LINE_LIMITS

    @classmethod
    def at(cls, path: str | Path) -> File:
        try:
            with Path(path).open("rb") as file:
                return cls(str(path), file.read(COMMAND_LINE_LIMITS.size + 1))
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None

    @property
    def suffix(self) -> str:
        """`.csv` for `Pairs.CSV.gz`."""
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @cached_property
    def unpacked(self) -> bytes:
        self.check_size(len(self.data))
        if not self.data.startswith(_GZIP):
            return self.data
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(self.data)).read(self.limits.size + 1)
        except OSError, EOFError, zlib.error:
            raise InputError(f"{self.name} is a damaged or unfinished gzip file.") from None
        self.check_size(len(data))
        return data

    @cached_property
    def text(self) -> str:
        matches = charset_normalizer.from_bytes(
            self.unpacked, cp_isolation=_ENCODINGS, threshold=99
        )
        # They come best first, but a short line such as "£3 ½" looks tidier misread as Big5.
        match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
        # Almost any bytes pass for Windows-1252, a picture's too.
        if match is None or (match.encoding == "cp1252" and "\0" in str(match)):
            raise InputError(f"{self.name} is not text in UTF-8 or another known encoding.")
        text = str(match)
        self.check_marks(max(text.count("\n"), text.count("\r")), "lines, blank ones included")
        return text

    def lines(self) -> list[str]:
        lines = split_lines(self.text)
        self.check_rows(len(lines) - lines.count(""))
        return lines

    def check_size(self, size: int) -> None:
        if size > self.limits.size:
            raise InputError(
                f"{self.name} is over the limit of {self.limits.megabytes} MB unpacked."
            )

    def check_marks(self, count: int, what: str) -> None:
        """Counting is quick, so it comes before parsing."""
        if count > self.limits.marks:
            raise InputError(f"{self.name} is over the limit of {self.limits.marks:,} {what}.")

    def check_rows(self, rows: int) -> None:
        if rows > self.limits.rows + 1:  # a header is free
            raise InputError(f"{self.name} is over the limit of {self.limits.rows:,} rows.")


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this never splits at a form feed or a Unicode separator."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def tidy(text: str) -> str:
    """Single plain spaces, composed accents and no control characters."""
    if not text.isprintable() or "  " in text:
        text = " ".join(_INVISIBLE.sub("", text).split())
    return unicodedata.normalize("NFC", text.strip())


def read_lines(path: str | Path) -> list[str]:
    return File.at(path).lines()


class Skipped(NamedTuple):
    line: int
    reason: str  # it follows "Skipped 3 rows"


def summarise(skipped: Iterable[Skipped]) -> list[str]:
    """One sentence for each reason: `Skipped 2 rows with no Chinese: lines 4, 9.`"""
    by_reason = defaultdict(list)
    for line, reason in skipped:
        by_reason[reason].append(line)
    sentences = []
    for reason, lines in by_reason.items():
        plural = "s" if len(lines) > 1 else ""
        named = ", ".join(map(str, lines[:_LINES_NAMED]))
        if len(lines) > _LINES_NAMED:
            named += f" and {len(lines) - _LINES_NAMED:,} more"
        sentences.append(f"Skipped {len(lines):,} row{plural} {reason}: line{plural} {named}.")
    return sentences

"""A long list of strings kept as one run of UTF-8, so that opening a model builds no objects."""

import io
from bisect import bisect, bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

_BLOCK = 16


def pack(strings: Iterable[str]) -> NDArray[np.uint8]:
    packed = io.BytesIO()
    packed.writelines(f"{string}\n".encode() for string in strings)
    return np.frombuffer(packed.getvalue(), np.uint8)


def unpack(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


class Strings:
    """Packed strings, read one at a time."""

    def __init__(self, packed: NDArray[np.uint8]) -> None:
        self._bytes = packed.tobytes()
        self._starts = np.append(0, np.flatnonzero(packed == ord("\n")) + 1).astype(np.int32).data
        self._size = len(self._starts) - 1

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        return (line[:-1].decode(errors="replace") for line in io.BytesIO(self._bytes))

    def between(self, first: int, last: int) -> list[str]:
        return (
            self._bytes[self._starts[first] : self._starts[last]]
            .decode(errors="replace")
            .split("\n")[:-1]
        )

    def find(self, string: str) -> int | None:
        """The index of `string`, if these were packed in sorted order and it is among them."""
        wanted = string.encode(errors="replace")
        block = bisect(self._signposts, wanted) - 1
        if block < 0 or b"\n" in wanted:
            return None
        first = block * _BLOCK
        start, end = self._starts[first], self._starts[min(first + _BLOCK, self._size)]
        if wanted == self._signposts[block]:
            return first
        at = self._bytes.find(b"\n%b\n" % wanted, start, end)
        return None if at < 0 else first + self._bytes.count(b"\n", start, at + 1)

    def rank(self, string: str) -> int:
        """How many come before `string`, if these were packed in sorted order."""
        wanted = string.encode(errors="replace")
        first = max(0, bisect_left(self._signposts, wanted) - 1) * _BLOCK
        block = self._bytes[self._starts[first] : self._starts[min(first + _BLOCK, self._size)]]
        return first + bisect_left(block.split(b"\n")[:-1], wanted)

    @cached_property
    def _signposts(self) -> list[bytes]:
        """The first string of each block."""
        starts = self._starts
        return [self._bytes[starts[n] : starts[n + 1] - 1] for n in range(0, len(self), _BLOCK)]

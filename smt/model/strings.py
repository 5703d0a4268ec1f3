"""A long list of strings kept as one run of UTF-8, so that opening a model builds no objects."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray


def pack(strings: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


class Strings:
    """Packed strings, read one at a time."""

    def __init__(self, packed: NDArray[np.uint8]) -> None:
        self._bytes = packed.tobytes()
        self._starts = np.append(0, np.flatnonzero(packed == ord("\n")) + 1).astype(np.int32).data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def between(self, first: int, last: int) -> list[str]:
        return (
            self._bytes[self._starts[first] : self._starts[last]]
            .decode(errors="replace")
            .split("\n")[:-1]
        )

    def find(self, string: str) -> int | None:
        """The index of `string`, if these were packed in sorted order and it is among them."""
        wanted = string.encode(errors="replace")
        index = bisect_left(range(len(self)), wanted, key=self._encoded)
        return index if index < len(self) and self._encoded(index) == wanted else None

    def _encoded(self, index: int) -> bytes:
        return self._bytes[self._starts[index] : self._starts[index + 1] - 1]

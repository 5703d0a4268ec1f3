"""Names for the kinds of array that training and the model pass around."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Ints = NDArray[np.integer[Any]]
type Floats = NDArray[np.floating[Any]]
type Flags = NDArray[np.bool_]
type Hashes = NDArray[np.uint64]
type Arrays = Mapping[str, NDArray[Any]]
"""One section of a model file: its arrays by name."""


def offsets(sizes: Ints | Flags) -> Ints:
    """Where each of a row of runs begins, and last where the row ends: 2, 3 gives 0, 2, 5."""
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`range(start, start + size)` for each start and size, end to end."""
    return np.repeat(starts - offsets(sizes)[:-1], sizes) + np.arange(sizes.sum())

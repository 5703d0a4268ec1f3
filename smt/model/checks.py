"""What any model file must hold to, so that damage is met on opening it and not in a search.

Arrays of the same name hold the same kind of thing in every section. Whether a section's arrays
agree with each other is for the class that reads them to check.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

LARGEST_LOG = 100  # Beyond it, the product of a few probabilities could leave a float's range.
LARGEST_NUMBER = 1e30

_TEXT = {"english", "chinese", "vocabulary", "contexts", "words", "pinyin", "glosses", "patterns"}
_TEXT |= {"steps", "category_names", "cues", "taught"}
_WHOLE = {"sizes", "children", "symbols", "outcomes", "classes"}
_COUNTS = {"counts", "english_counts"}
_LOGS = {"log_probabilities", "backoffs", "log_frequencies"}


def check_array(name: str, array: np.ndarray) -> None:
    kind = array.dtype.kind
    if kind not in "uif" or not array.dtype.isnative or array.itemsize > 8:
        raise ValueError(f"{name} does not hold plain numbers")
    if name in _TEXT | _WHOLE | _COUNTS | _LOGS and array.ndim != 1:
        raise ValueError(f"{name} is not a list")
    if not array.size:
        return
    is_log = name in _LOGS or name == "columns"
    if (
        (name in _TEXT and array.dtype != np.uint8)
        or (name in _WHOLE and kind == "f")
        or (name == "ready" and array.dtype != np.uint16)
        or (is_log and kind != "f")
        or (name in _WHOLE | _COUNTS and kind != "u" and array.min() < 0)
        or (kind == "f" and not _largest(array) <= (LARGEST_LOG if is_log else LARGEST_NUMBER))
    ):
        raise ValueError(f"{name} holds a value that it cannot have")


def check_about(about: Mapping[str, Any]) -> None:
    weights = [weight for method in about["weights"].values() for weight in method.values()]
    for source in about["sources"]:
        sizes = [size for key, size in source.items() if key not in ("name", "weight")]
        if not (isinstance(source["name"], str) and sizes and all(type(n) is int for n in sizes)):
            raise ValueError("a source has no name or no size")
        weights.append(source["weight"])
    if not all(abs(weight) <= LARGEST_NUMBER for weight in weights):
        raise ValueError("a weight is not a number")


def _largest(floats: np.ndarray) -> float:
    """The greatest magnitude, or NaN. Floats sort as their bits do, and bits are far quicker."""
    bits = floats.view(f"u{floats.itemsize}")
    unsigned = bits & (np.iinfo(bits.dtype).max >> 1)
    return float(unsigned.max().view(floats.dtype))

"""Emptying the caches that make translation quick, since they hold words that visitors typed.

They are found by their type and not from a list, so that a new one cannot be overlooked.
"""

import gc
import re
from functools import lru_cache, partial
from inspect import signature
from typing import Any

PACKAGES = ("smt", "sacrebleu", "simplemma", "urllib")  # whose functions are given visitors' text
FEW = 10  # A cache of no more than this holds loaded files, as does one with no limit.

_CACHE = type(lru_cache(len))


def empty_caches() -> None:
    re.purge()  # Some patterns are made from the text.
    for found in gc.get_objects():
        if type(found) is _CACHE and _may_hold_text(found):
            found.cache_clear()


def _may_hold_text(cache: Any) -> bool:
    wrapped = cache.__wrapped__
    function = wrapped.func if isinstance(wrapped, partial) else wrapped
    package = (getattr(function, "__module__", None) or "").partition(".")[0]
    if package not in PACKAGES or (cache.cache_parameters()["maxsize"] or 0) <= FEW:
        return False
    return bool(signature(wrapped).parameters)  # With none, it holds a part of a model.

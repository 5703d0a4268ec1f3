"""The memory that all visitors' own texts and models share, so that a class cannot exhaust it.

Something small is always let in, and so is anything of a visitor who has the room to themselves.
"""

import gc
import threading
from weakref import WeakSet

import streamlit as st

from smt.errors import InputError

ROOM, SMALL = 1_000_000_000, 2_000_000  # bytes

# Reading an upload briefly takes many times its size, so visitors take turns.
reading_turn = threading.Lock()
_accounts: WeakSet[Account] = WeakSet()  # An account closes when its session is dropped.
_lock = threading.Lock()


class Account:
    """What one visitor holds: an estimate in bytes for each thing, by name."""

    def __init__(self) -> None:
        self._held: dict[str, int] = {}
        with _lock:
            _accounts.add(self)

    def hold(self, name: str, size: int) -> None:
        """In place of whatever had this name. A refusal changes nothing."""
        with _lock:
            if not self._fits(name, size):
                gc.collect()  # Some sessions may have ended.
                if not self._fits(name, size):
                    raise InputError(
                        "Other visitors' texts and models fill the app's memory. Use a smaller "
                        "file, or try again a few minutes after some have closed their tabs."
                    )
            self._held[name] = size

    def rename(self, old: str, new: str) -> None:
        with _lock:
            self._held[new] = self._held.pop(old)

    def _fits(self, name: str, size: int) -> bool:
        others = sum(sum(other._held.values()) for other in _accounts if other is not self)
        own = sum((self._held | {name: size}).values())
        return size <= SMALL or others <= SMALL or others + own <= ROOM


def account() -> Account:
    if "account" not in st.session_state:
        st.session_state["account"] = Account()
    return st.session_state["account"]

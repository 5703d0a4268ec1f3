"""Keeping a download until the browser has fetched it.

Streamlit sweeps for unused files after every visitor's every click, and deletes a download on the
second sweep. In a full room that can be a few milliseconds after it was made.
"""

import math
import time
from functools import cache

from streamlit.runtime.media_file_manager import MediaFileManager

SWEEP_EVERY = 5  # seconds


@cache
def sweep_seldom() -> None:
    sweep, swept_at = MediaFileManager.remove_orphaned_files, -math.inf

    def sweep_if_due(self: MediaFileManager) -> None:
        nonlocal swept_at
        if time.monotonic() - swept_at >= SWEEP_EVERY:
            swept_at = time.monotonic()
            sweep(self)

    MediaFileManager.remove_orphaned_files = sweep_if_due  # type: ignore[method-assign]

"""Having a process give freed memory back to the system.

Linux's allocator keeps it for later use, in a separate pool for each of many threads, and so does
Arrow's. With several processes and a thread for every click, that comes to hundreds of megabytes.
"""

import ctypes
import os
import platform
import threading
import time

TRIM_THRESHOLD, MMAP_THRESHOLD, ARENA_MAX = -1, -3, -8  # parameters of glibc's `mallopt`
TRIM_EVERY = 2  # seconds


def return_freed_memory() -> None:
    """From now on. Call it as the process starts."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(ARENA_MAX, 1)
        libc.mallopt(MMAP_THRESHOLD, 4 * 2**20)  # A larger array goes back as soon as it is freed.
        libc.mallopt(TRIM_THRESHOLD, 32 * 2**20)  # The rest is kept for a moment, to be used again.
        threading.Thread(target=_keep_trimming, args=(libc,), daemon=True).start()


def _keep_trimming(libc: ctypes.CDLL) -> None:
    while True:
        time.sleep(TRIM_EVERY)
        libc.malloc_trim(0)

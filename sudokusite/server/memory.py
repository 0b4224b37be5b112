"""Tunes the garbage collector for a quick start, and keeps the server small before it forks."""

import atexit
import ctypes
import gc
import platform

USUAL_THRESHOLDS = gc.get_threshold()
OBJECTS_BETWEEN_RARE_COLLECTIONS = 50_000


def collect_rarely() -> None:
    """Loading Django makes many objects and little garbage, so searching them only slows a start.

    This lasts until `settle`. The search at exit is spared too, since all memory is freed then.
    """
    gc.set_threshold(OBJECTS_BETWEEN_RARE_COLLECTIONS)
    atexit.register(gc.freeze)


def settle() -> None:
    gc.collect()
    # Frozen objects are never touched by the collector, so workers go on sharing their pages.
    gc.freeze()
    gc.set_threshold(*USUAL_THRESHOLDS)
    if platform.libc_ver()[0] == "glibc":
        # Migrating and collecting static files leave much freed memory behind.
        ctypes.CDLL(None).malloc_trim(0)

"""Keeps the server small before its workers fork."""

import ctypes
import gc
import platform


def settle() -> None:
    gc.collect()
    # Frozen objects are never touched by the collector, so workers go on sharing their pages.
    gc.freeze()
    if platform.libc_ver()[0] == "glibc":
        # Migrating and collecting static files leave much freed memory behind.
        ctypes.CDLL(None).malloc_trim(0)

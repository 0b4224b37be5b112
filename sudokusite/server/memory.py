"""Keeps the server small before its workers fork."""

import ctypes
import gc
import platform

M_ARENA_MAX = -8  # from glibc's malloc.h


def settle() -> None:
    gc.collect()
    # Frozen objects are never touched by the collector, so workers go on sharing their pages.
    gc.freeze()
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        # Each thread would get a heap of its own, though only one runs Python at a time.
        libc.mallopt(M_ARENA_MAX, 1)
        # Migrating and collecting static files leave much freed memory behind.
        libc.malloc_trim(0)

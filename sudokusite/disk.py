"""Finds out whether a folder can take more data, and says why not in a host's words."""

import errno
import os
import sys
import tempfile
from pathlib import Path

if sys.platform != "win32":
    import resource

# More than an ordinary request writes, its journal included.
ROOM_NEEDED = 256 * 1024
# The rights of the group and of everyone else. As a umask, it makes new files their owner's alone.
OTHERS = 0o077
FAULTS = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EFBIG: "a file has reached the limit on file size",
    errno.EROFS: "the disk is read-only",
}


def is_disk_fault(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in FAULTS


def cannot_write(path: Path | str, error: OSError) -> str:
    if isinstance(error, PermissionError):
        return f"Cannot write to {path}: it is read-only for this user."
    return f"Cannot write to {path}: {FAULTS.get(error.errno or 0, error)}."


def growth_problem(file: Path) -> str:
    """Why this SQLite file cannot grow, or nothing if it can."""
    try:
        # Free space alone would miss a quota and a read-only disk. The trial file is never
        # synced, so it is gone before it reaches the disk itself.
        with tempfile.TemporaryFile(dir=file.parent) as trial:
            trial.write(bytes(ROOM_NEEDED))
    except OSError as error:
        return cannot_write(file.parent, error)
    for part in (file, Path(f"{file}-wal")):
        try:
            _require_growth(part)
        except FileNotFoundError:
            continue
        except OSError as error:
            return cannot_write(part, error)
    return ""


def _require_growth(file: Path) -> None:
    # The file is not opened, since closing it would drop this process's SQLite locks on it.
    size = file.stat().st_size
    if not os.access(file, os.W_OK):
        raise PermissionError
    if sys.platform != "win32":
        limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
        if limit != resource.RLIM_INFINITY and size + ROOM_NEEDED > limit:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))

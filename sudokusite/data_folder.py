"""The data folder: whether it can take more data and why not, and its file `secret_key`."""

import errno
import logging
import os
import secrets
import sys
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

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

SHORTEST_SAFE_KEY = 32

logger = logging.getLogger(__name__)


if sys.platform != "win32":
    import resource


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


def read_or_make(path: Path) -> str:
    if key := _read(path):
        # A short key may be the host's own, and replacing it would log everyone out.
        if len(key) < SHORTEST_SAFE_KEY:
            logger.warning("%s is short enough to guess. Delete it to get a new key.", path)
        return key
    try:
        # Processes that start together must agree on one key.
        with FileLock(path.with_suffix(".lock")):
            return _read(path) or _make(path)
    except OSError as error:
        problem = cannot_write(path.parent, error)
        raise ImproperlyConfigured(
            f"{problem} The site needs a new {path.name} there. SUDOKU_DATA_DIR chooses the folder."
        ) from error


def _read(path: Path) -> str:
    """Empty if the file is missing or holds no text, as after a power cut."""
    try:
        key = path.read_text().strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return ""
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read {path}: {error.strerror}.") from error
    return key if "".join(key.split()).isprintable() else ""


def _make(path: Path) -> str:
    key = secrets.token_urlsafe(50)
    was_damaged = path.exists()
    handle, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "w") as file:
            file.write(key)
            file.flush()
            os.fsync(handle)  # Otherwise a power cut can leave the name with nothing behind it.
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    if was_damaged:
        logger.warning(
            "%s was empty or damaged, and has been replaced. On SQLite, that ends all log-ins.",
            path,
        )
    return key

"""The file `secret_key` in the data folder: made on first use, and made again if it is damaged."""

import logging
import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from sudokusite.disk import cannot_write

SHORTEST_SAFE_KEY = 32

logger = logging.getLogger(__name__)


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

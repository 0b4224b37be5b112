"""The backup file: gzipped lines of JSON, from a header to a checksum, for either database."""

import base64
import gzip
import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from decimal import Decimal
from io import BufferedReader, BufferedWriter
from pathlib import Path
from typing import Any, BinaryIO
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

# JSON columns travel as text, which keeps JSON's null apart from SQL's.
UNCHANGED = (
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.IntegerField,
    models.JSONField,
    models.TextField,
)

FORMAT_VERSION = 1
SIGNATURE = b'{"format":"sudokusite backup",'
CHECKSUM = b'{"sha256":'
# The longest real row is an import's text, of 10 MB.
MAX_LINE_BYTES = 128 * 1024 * 1024
BUFFER_BYTES = 1024 * 1024
# Higher levels take several times as long, to save little.
COMPRESSION = 3


def selection(field: "models.Field[Any, Any]") -> Cast | str:
    if isinstance(field, models.JSONField):
        return Cast(field.attname, models.TextField())
    return field.attname


def to_json(value: object) -> str:
    """Django's own encoder would cut microseconds to milliseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode("ascii")
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup has no form for {type(value).__name__}.")


def converter(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """From a value in the file to one for the database, unless they are the same."""
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    if isinstance(field, UNCHANGED):
        return None
    database = connections[DEFAULT_DB_ALIAS]
    return lambda value: field.get_db_prep_save(field.to_python(value), database)


_encode = json.JSONEncoder(separators=(",", ":"), default=to_json).encode


class BackupError(Exception):
    """Says why a backup cannot be made or restored."""


def write(
    path: Path,
    header: dict[str, Any],
    entries: Iterable[object],
    guard: Callable[[], None] = lambda: None,
) -> None:
    """`guard` is called for each buffer's worth of lines, and may stop the writing by raising."""
    digest = hashlib.sha256()
    unguarded = 0
    with (
        _replacing(path) as file,
        gzip.GzipFile("", "wb", COMPRESSION, file) as packed,
        BufferedWriter(packed, BUFFER_BYTES) as output,
    ):
        for part in (
            [{"format": "sudokusite backup", "version": FORMAT_VERSION} | header],
            entries,
        ):
            for entry in part:
                line = _line(entry)
                digest.update(line)
                unguarded += output.write(line)
                if unguarded >= BUFFER_BYTES:
                    guard()
                    unguarded = 0
        output.write(_line({"sha256": digest.hexdigest()}))


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(SIGNATURE)) == SIGNATURE
    except (EOFError, gzip.BadGzipFile, zlib.error):
        return False


def read_header(path: Path) -> dict[str, Any]:
    header: dict[str, Any] = _parse(next(_lines(path), b""))
    return header


def verify(path: Path) -> dict[str, Any]:
    """Reads the whole file, and returns its header."""
    if not path.is_file():
        raise BackupError("It is not a file." if path.exists() else "There is no such file.")
    if not is_backup(path):
        raise BackupError("It is not a sudokusite backup, or its beginning is damaged.")
    lines = _lines(path)
    header: dict[str, Any] = _parse(next(lines))
    # Before the checksum, which a later format may take differently.
    if header.get("version") != FORMAT_VERSION:
        raise BackupError(
            f"It has format version {header.get('version')}, and this release reads up to "
            f"version {FORMAT_VERSION}. Upgrade sudokusite first."
        )
    for _ in lines:
        pass
    return header


def verify_rows(path: Path) -> None:
    """Also parses every row, and counts each table's, as a restore would."""
    listed = verify(path)["rows"]
    found: dict[str, int] = {}
    for entry in read(path):
        if isinstance(entry, dict):
            table = entry["table"]
            found[table] = 0
        else:
            found[table] += 1
    require_counts(found, listed)


def require_counts(found: dict[str, int], listed: dict[str, int]) -> None:
    if found != listed:
        raise BackupError("It is damaged: it does not hold the rows that its header lists.")


def read(path: Path) -> Iterator[Any]:
    """The entries between the header and the checksum."""
    lines = _lines(path)
    next(lines)
    return map(_parse, lines)


def _line(entry: object) -> bytes:
    return _encode(entry).encode("ascii") + b"\n"


def _parse(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise BackupError("It is damaged: a line is not JSON.") from error


def _lines(path: Path) -> Iterator[bytes]:
    digest = hashlib.sha256()
    try:
        with gzip.open(path) as packed, BufferedReader(packed, BUFFER_BYTES) as file:
            while not (line := file.readline(MAX_LINE_BYTES)).startswith(CHECKSUM):
                if not line.endswith(b"\n"):
                    raise EOFError
                digest.update(line)
                yield line
            if line != _line({"sha256": digest.hexdigest()}) or file.read(1):
                raise BackupError("It is damaged: its checksum does not match.")
    except EOFError as error:
        raise BackupError("It is damaged: it ends too early.") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BackupError(f"It is damaged: it does not unpack ({error}).") from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """A file for its owner's eyes only, which takes the path once it is whole and on the disk."""
    handle, draft = tempfile.mkstemp(prefix=".sudokusite-", suffix=".part", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)

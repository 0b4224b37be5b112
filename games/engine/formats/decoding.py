"""Turns a stream of bytes in an unknown encoding into chunks of text."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from games.engine.formats.errors import BadInput

CHUNK_SIZE = 65_536

_SIGNATURES = {
    b"PK\x03\x04": "ZIP/XLSX",
    b"\xd0\xcf\x11\xe0": "XLS/DOC",
    b"%PDF-": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
    b"\x1f\x8b": "gzip",
    b"SQLite format 3": "SQLite",
}
# The UTF-32 LE mark starts with the UTF-16 LE mark, so it is tried first.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_FAMILIAR = re.compile("[\t\n\r -~\uff01-\uff5e]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
# In UTF-8 and GB18030 no byte below 0x30 is part of a longer character.
_WHOLE_CHARACTERS = re.compile(rb".*[\x00-\x2f]", re.DOTALL)
# Windows-1252 dots, dashes, quotes and spaces, pairs of which are also valid GB18030.
_WESTERN_MARKS = re.compile(rb"[\x00-\x7f\x85\x91-\x97\xa0\xb7]*")


def decode(stream: BinaryIO) -> Iterator[str]:
    """Raises BadInput if the stream is not text."""
    chunks = iter(partial(stream.read, CHUNK_SIZE), b"")
    head = bytearray()
    # A pipe may hand over fewer bytes than were asked for.
    for chunk in chunks:
        head += chunk
        if len(head) >= CHUNK_SIZE:
            break
    return _decode_from(bytes(head), chunks)


def _decode_from(head: bytes, rest: Iterable[bytes]) -> Iterator[str]:
    for signature, kind in _SIGNATURES.items():
        if head.startswith(signature):
            raise BadInput("binary_file", kind=kind)
    chunks = chain([head], rest)
    encoding = _wide_encoding(head)
    sample = head.decode(encoding or "latin-1", "replace").rstrip("\0")
    if len(_CONTROL.findall(sample)) * 25 > len(sample):
        raise BadInput("binary_file", kind="binary")
    return codecs.iterdecode(chunks, encoding, "replace") if encoding else _decode_narrow(chunks)


def _wide_encoding(head: bytes) -> str | None:
    for encoding in _WIDE_ENCODINGS:
        if head.startswith("\ufeff".encode(encoding)):
            return encoding
    # Read in the wrong width or byte order, text has next to no familiar characters.
    shares = {encoding: _familiar_share(head, encoding) for encoding in _WIDE_ENCODINGS}
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] > 0.1 else None


def _familiar_share(head: bytes, encoding: str) -> float:
    text = head[:8192].decode(encoding, "replace")
    return len(_FAMILIAR.findall(text)) / max(len(text), 1)


def _decode_narrow(chunks: Iterable[bytes]) -> Iterator[str]:
    """Decide line by line, since the first byte outside ASCII may come anywhere."""
    rest = b""
    for chunk in chunks:
        data = rest + chunk
        whole = _WHOLE_CHARACTERS.match(data)
        end = whole.end() if whole else max(len(data) - CHUNK_SIZE, 0)
        yield "".join(map(_decode_line, data[:end].splitlines(keepends=True)))
        rest = data[end:]
    yield _decode_line(rest)


def _decode_line(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        encoding = "cp1252" if _WESTERN_MARKS.fullmatch(data) else "gb18030"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")

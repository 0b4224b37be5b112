"""Turns bytes in an unknown encoding into text with one spelling of each character."""

import codecs
import math
from collections.abc import Iterable, Iterator
from functools import partial
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import BinaryIO

from charset_normalizer import from_bytes

from games.engine.formats.errors import BadInput

CHUNK_SIZE = 65_536

_ENCODINGS = [
    *("utf_8", "gb18030", "cp1252"),
    *("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
]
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
# In UTF-8 and GB18030 no lower byte is part of a longer character.
_INNER_BYTES = bytes(range(0x30, 0x100))

MAX_LINE_LENGTH = 1_000_000
MAX_DEPTH = 32

_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | {chr(code): "+" for code in range(0x2500, 0x2580)}  # box drawing
    | dict.fromkeys("│┃║╎┆┊¦", "|")
    | dict.fromkeys("·•∙⋅・。□〇○", ".")
    | dict.fromkeys("‐‑–—−", "-")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\x85\u2028\u2029", "\n")
    | dict.fromkeys("\0\x1a\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"…": "...", "、": ",", "×": "x"}
    | {"＂": "”", "＼": "＼"}  # Their plain forms would end a JSON string.
)


def decode(stream: BinaryIO) -> Iterator[str]:
    """Raises BadInput if the stream is not text. A long one is judged by its first part."""
    chunks = iter(partial(stream.read, CHUNK_SIZE), b"")
    head = b""
    # A pipe may hand over fewer bytes than were asked for.
    while len(head) < CHUNK_SIZE and (chunk := next(chunks, b"")):
        head += chunk
    for signature, kind in _SIGNATURES.items():
        if head.startswith(signature):
            raise BadInput("binary_file", kind=kind)
    sample, is_wide = head[:CHUNK_SIZE], 0 in head
    if len(sample) == CHUNK_SIZE and not is_wide:
        sample = sample.rstrip(_INNER_BYTES)  # A character cut in two would rule its encoding out.
    # The library scores text as prose, so no score may rule out a page of digits and dots.
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=math.inf)
    if not matches:
        raise BadInput("binary_file", kind="binary")
    # For that reason it also likes UTF-8's "· · 1" better as Chinese.
    best = min(matches, key=lambda match: match.encoding != "utf_8" or is_wide)
    return codecs.iterdecode(chain([head], chunks), best.encoding, "replace")


def normalise(chunks: Iterable[str]) -> Iterator[str]:
    newlines = IncrementalNewlineDecoder(None, translate=True)
    for chunk in chunks:
        yield newlines.decode(chunk).translate(_PLAIN)
    yield newlines.decode("", final=True)


def split_lines(chunks: Iterable[str]) -> Iterator[str]:
    """A line over the limit is cut short, but stays over it."""
    rest = ""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split("\n")
        yield from lines
        rest = rest[: MAX_LINE_LENGTH + 1]
    if rest:
        yield rest

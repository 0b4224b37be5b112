"""Gives text one spelling of each character and line end, and splits it into lines."""

from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder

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

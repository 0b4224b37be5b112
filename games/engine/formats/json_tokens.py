"""Splits JSON into tokens as it arrives.

The standard parser needs the whole document in memory, gives no line numbers and stops at the first
fault. Here no token spans lines, so a broken line spoils only itself.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from games.engine.formats.text import MAX_LINE_LENGTH, normalise

TOO_LONG = "too long"

_TOKEN = re.compile(
    r"""[^\S\n]+ | , | //[^\n]*
    | (?P<newline>\n)
    | (?P<mark>[][{}:])
    | (?P<string>"(?:[^"\\\n]++|\\.?)*+"?)
    | (?P<word>[^][{}:,"\s]+)""",
    re.VERBOSE,
)


class Token(NamedTuple):
    line: int
    mark: str  # one of []{}: or TOO_LONG or, for a value, empty
    text: str = ""


def tokenise(chunks: Iterable[str], line: int = 1) -> Iterator[Token]:
    rest = ""
    for chunk in chain(chunks, ["\n"]):
        text, rest = rest + chunk, ""
        for match in _TOKEN.finditer(text):
            if len(match[0]) > MAX_LINE_LENGTH:
                yield Token(line, TOO_LONG)
                return
            if match["newline"]:
                line += 1
            elif match.end() == len(text):
                rest = match[0]  # It may go on in the next chunk.
            elif match["mark"]:
                yield Token(line, match[0])
            elif match["string"]:
                yield Token(line, "", _unquote(match[0]))
            elif match["word"]:
                yield Token(line, "", _word(match[0]))


def end_of_token(text: str, start: int, least: int) -> int:
    """The first place from `least` on that is between tokens, given that `start` is."""
    ends = (match.end() for match in _TOKEN.finditer(text, start))
    return next((end for end in ends if end >= least), len(text))


def value_of(tokens: Iterable[Sequence[str]]) -> object:
    """The value whose tokens are given as marks and texts. Its scalars stay text."""
    stack: list[list[object]] = [[]]
    for mark, text in tokens:
        if mark in ("[", "{"):
            stack.append([])
        elif mark in ("]", "}") and len(stack) > 1:
            items = stack.pop()
            pairs = zip(items[::2], items[1::2], strict=False)
            is_list = mark == "]"
            stack[-1].append(items if is_list else {k: v for k, v in pairs if isinstance(k, str)})
        elif not mark:
            stack[-1].append(text)
    # One that was cut short is still something, though nothing that can be read.
    return stack[0][-1] if len(stack) == 1 and stack[0] else "["


def _word(word: str) -> str:
    if word in ("null", "None"):
        return ""
    return word[:-2] if len(word) <= 4 and word.endswith(".0") else word.strip("'")


def _unquote(string: str) -> str:
    try:
        return "".join(normalise([json.loads(string, strict=False)]))
    except ValueError:
        return string.strip('"')

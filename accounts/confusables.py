"""Skeletons of names, by Unicode's table of confusables: characters mistaken for each other.

In a skeleton each character is replaced by the one that stands for its shape, so the Cyrillic
“аdа” and the Latin “ada” have the same skeleton.
"""

import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load

from accounts.names import is_blank

# The library wraps each right-to-left character in these.
_LEFT_TO_RIGHT_MARK = "\u200e"


def skeletons_of(name: str) -> set[str]:
    """Two names look alike if they share a look.

    There can be two, because a capital has its own shape: “I” is both an “l” and an “i”.
    """
    return {skeleton(name), lower_case_skeleton(name)}


def skeleton(text: str) -> str:
    look = drawn(text)
    # A change of case can give a character that has a stand-in of its own.
    for _ in range(3):
        look = _shapes(look).casefold()
    return look


def lower_case_skeleton(text: str) -> str:
    return skeleton(drawn(text).casefold())


def drawn(text: str) -> str:
    """Without what draws nothing, and with plain letters and single spaces."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).split())
    return " ".join("".join(char for char in spaced if not is_blank(char)).split())


def _shapes(text: str) -> str:
    replaced = unicodedata.normalize("NFD", text).translate(_shape_table())
    return unicodedata.normalize("NFD", replaced)


@cache
def _shape_table() -> dict[int, str]:
    """The library lists each pair both ways, so a shape's stand-in is the one with most twins."""
    twins = {
        text.strip(_LEFT_TO_RIGHT_MARK): [twin["c"].strip(_LEFT_TO_RIGHT_MARK) for twin in found]
        for text, found in load("confusables.json").items()
    }

    def rank(text: str) -> tuple[int, int, bool, str]:
        return len(twins.get(text, ())), len(text), text.isascii(), text

    return {
        ord(text): max([text, *found], key=rank) for text, found in twins.items() if len(text) == 1
    }

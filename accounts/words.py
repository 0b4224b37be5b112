"""Finds words in a name, however they are disguised, without finding them inside other words.

A name is cut into pieces: words, numbers, signs, and the single characters of scripts that use no
spaces. A word is found if some pieces in a row spell it. So “a d m i n” and “TheAdmin” hold
“admin”, and “badminton” does not.
"""

import re
import string
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, product

from accounts.confusables import drawn, lower_case_skeleton, skeleton

_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SMALL_CAPITAL = re.compile("LATIN LETTER SMALL CAPITAL ([A-Z])")
_SIGNS_FOR_LETTERS = str.maketrans("013457@$!", "oieastasi")


class Spellings:
    """All that one name can be read as."""

    def __init__(self, name: str) -> None:
        self._pieces = _pieces(name)
        self._lettered = [at for at, piece in enumerate(self._pieces) if piece[0].isalpha()]
        readings = list(zip(*map(_readings, self._pieces), strict=True))
        # A number on its own is only a number: “455” spells nothing.
        self._readings = readings if self._lettered else readings[:1]

    @cached_property
    def _whole(self) -> set[str]:
        """The runs of pieces that leave out no letter."""
        count = len(self._pieces)
        first, last = (self._lettered[0], self._lettered[-1]) if self._lettered else (count, 0)
        return {
            "".join(reading[start:end])
            for reading in self._readings
            for start, end in product(range(first + 1), range(last + 1, count + 1))
        }

    def is_only(self, word: str) -> bool:
        """Whether the name is the word, perhaps with numbers and signs around it."""
        return not self._whole.isdisjoint(_forms(word))

    def is_numbered(self, word: str) -> bool:
        """As `is_only`, and also with letters after the word that pass for a number."""
        digits = skeleton(string.digits)
        return any(
            text.startswith(form) and not text[len(form) :].strip(digits)
            for form in _forms(word)
            for text in self._whole
        )

    def has_word(self, word: str) -> bool:
        """Its work grows only as the text does, so that a long note can be searched."""
        for form, reading in product(_forms(word), self._readings):
            for run in _runs_spelling(form, reading):
                letters = [self._pieces[at] for at in run if self._pieces[at][0].isalpha()]
                # One Chinese character is a part of too many real names to count as a word.
                is_part = len(letters) == 1 < len(self._lettered) and _is_unspaced(letters[0][0])
                if not is_part and (letters or reading is self._readings[0]):
                    return True
        return False

    def has_anywhere(self, word: str) -> bool:
        return any(form in "".join(one) for form, one in product(_forms(word), self._readings))


def can_be_found(word: str) -> bool:
    return bool(_forms(word))


def _forms(word: str) -> set[str]:
    """In capitals too, where an “l” can pass for an “I”."""
    lower = "".join(_plain(piece) for piece in _pieces(word))
    upper = "".join(_plain(piece, as_written=True) for piece in _pieces(word.upper()))
    return {lower, upper} - {""}


def _pieces(name: str) -> list[str]:
    text = drawn(name)
    pieces: list[str] = []
    for char, following in pairwise(text + " "):
        if pieces and _continues(pieces[-1], char, following):
            pieces[-1] += char
        else:
            pieces.append(char)
    return pieces


def _continues(piece: str, char: str, following: str) -> bool:
    if unicodedata.category(char).startswith("M"):
        return True
    if char.isdecimal():
        return piece[0].isdecimal()
    if not (char.isalpha() and piece[0].isalpha()) or _is_unspaced(char) or _is_unspaced(piece[0]):
        return False
    starts_word = char.isupper() and (not piece[-1].isupper() or following.islower())
    return not starts_word


def _is_unspaced(char: str) -> bool:
    return unicodedata.name(char, "").startswith(_UNSPACED_SCRIPTS)


def _runs_spelling(form: str, reading: Sequence[str]) -> Iterator[range]:
    """Each run of pieces that spells exactly this."""
    text = "".join(reading)
    if form not in text:
        return
    offsets = [0, *accumulate(map(len, reading))]
    for start, offset in enumerate(offsets[:-1]):
        if reading[start] and text.startswith(form, offset):
            end = bisect_left(offsets, offset + len(form))
            if offsets[end] == offset + len(form):
                yield range(start, end)


def _plain(piece: str, *, as_written: bool = False) -> str:
    """A word's look, a number as it is, and nothing for a sign."""
    if piece[0].isalpha():
        return skeleton(piece) if as_written else lower_case_skeleton(piece)
    return piece if piece[0].isdecimal() else ""


def _readings(piece: str) -> tuple[str, str, str, str, str]:
    """Five ways to read a piece. A name is read in each way from end to end."""
    if piece[0].isalpha():
        bare = "".join(map(_full_size, _ACCENTS.sub("", unicodedata.normalize("NFD", piece))))
        lower, written = lower_case_skeleton(bare), skeleton(bare)
        return _plain(piece), lower, written, lower, written
    as_letters = _letters(skeleton(piece.translate(_SIGNS_FOR_LETTERS)))
    return _plain(piece), "", "", as_letters, _letters(skeleton(piece))


def _full_size(char: str) -> str:
    small_capital = _SMALL_CAPITAL.fullmatch(unicodedata.name(char, ""))
    return small_capital[1] if small_capital else char


def _letters(text: str) -> str:
    return "".join(char for char in text if char.isascii() and char.isalpha())

"""Unpacks what the JavaScript library lz-string packs with `compressToBase64`.

Each code names an earlier phrase, brings a new character, or ends the text. A phrase can be one
character longer than the last, so 16 KB can stand for 32 million characters.
"""

import string
from collections.abc import Iterator
from itertools import islice, takewhile

from games.engine.formats.errors import BadInput

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {letter: f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
# A query string turns "+" into a space, and the library's form for links has "-" for "/".
_BITS |= {" ": _BITS["+"], "-": _BITS["/"]}
_CHARACTER_WIDTHS = (8, 16)  # after the codes 0 and 1
_END = 2


def unpack(packed: str, limit: int) -> str:
    """The text up to its end, or up to where it breaks off. Whatever follows is ignored."""
    phrases, length = [], 0
    for phrase in _phrases(packed):
        if (length := length + len(phrase)) > limit:
            raise BadInput("link_too_long", limit=limit)
        phrases.append(phrase)
    # JavaScript's characters are UTF-16, where an emoji takes two.
    return "".join(phrases).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _phrases(packed: str) -> Iterator[str]:
    bits = (bit for letter in takewhile(_BITS.__contains__, packed) for bit in _BITS[letter])

    def take(width: int) -> int | None:
        taken = "".join(islice(bits, width))
        return int(taken[::-1], 2) if len(taken) == width else None

    known, last = [""] * (_END + 1), ""
    while (code := take(len(known).bit_length())) is not None and code != _END:
        if code < _END:
            if (character := take(_CHARACTER_WIDTHS[code])) is None:
                return
            phrase = chr(character)
            known.append(phrase)
        elif code < len(known):
            phrase = known[code]
        elif code == len(known) and last:
            phrase = last + last[0]  # the very phrase that is about to be learnt
        else:
            return
        if last:
            known.append(last + phrase[0])
        yield (last := phrase)

"""Reads candidate grids, in which the cells that have one digit are the givens."""

import re

NOTED = "\0"  # a cell with several candidates; no text holds this once it is normalised

_GAP = r"[\s|,;\"]"
# Solvers mark the cells of a step with signs and letters, and put "-" before a digit that goes.
_MARKS = r"[-+*#@^%&!~'()\[\]{}<>A-Za-z]"
_CELL = rf"{_MARKS}{{0,3}}+(?:[1-9][-+()]?){{1,9}}+{_MARKS}{{0,3}}+"
_LIST = re.compile(rf"(?:{_GAP}|[>:])*+(?:{_CELL}(?:{_GAP}++|$)){{8,81}}+")
# In the other spelling each cell has nine places, and a digit stands only in its own.
_NINE_PLACES = "".join(f"[{digit}.0]" for digit in range(1, 10))
_PLACES = re.compile(rf"{_GAP}*+(?:(?![.0]{{9}}){_NINE_PLACES}{_GAP}*+){{9,81}}+")
_WORD = re.compile(r"[^\s|,;\"]*[1-9][^\s|,;\"]*")
_DIGIT = re.compile("[1-9]")


def candidate_cells(text: str) -> str:
    """Each cell as its given or as NOTED, or "" if the text is not a run of candidates."""
    if _PLACES.fullmatch(text):
        places = re.sub(_GAP, "", text)
        return "".join(_given(places[at : at + 9]) for at in range(0, len(places), 9))
    if not _LIST.fullmatch(text):
        return ""
    words = _WORD.findall(text)
    cells = [_DIGIT.findall(word) for word in words]
    # Words of one digit are ordinary cells, and words of three or nine are boxes or rows.
    sizes = set(map(len, cells))
    if sizes == {1} or (sizes in ({3}, {9}) and len(cells) * max(sizes) == 81):
        return ""
    if any(len(set(digits)) < len(digits) for digits in cells):
        return ""
    return "".join(map(_given, words))


def _given(cell: str) -> str:
    digits: list[str] = _DIGIT.findall(cell)
    return digits[0] if len(digits) == 1 and not cell.startswith("+") else NOTED

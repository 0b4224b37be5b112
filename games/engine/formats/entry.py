"""What the readers give, and how written cells or candidates become a puzzle."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from games.engine.errors import BadPuzzle
from games.engine.formats.errors import BadInput
from games.engine.geometry import CLASSIC, FIXED, Geometry, jigsaw
from games.engine.typos import clashing_cells

BLANKS = ".0_*xX?-"
CELL = r"[0-9._*xX?\-]"
CELLS = re.compile(f"{CELL}+")
NOT_CELL = re.compile(r"[^0-9._*xX?\-]")
CLUE = re.compile("[1-9]")
_SEPARATORS = re.compile(r"[\s,;:|/+\"'“”‘’`\[\](){}>!=]+")
_ZEROS = str.maketrans(dict.fromkeys(BLANKS + " ", "0"))
SMALL = {len(geometry.cells): geometry for geometry in FIXED.values() if geometry.size < 9}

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


@dataclass(frozen=True, slots=True)
class Entry:
    """A puzzle (a digit a cell, 0 for a blank) or an error, with the line where it starts."""

    line: int
    puzzle: str | None
    error: BadPuzzle | None = None
    geometry: Geometry = CLASSIC
    # Its variant was spelt out, so it is not taken for another.
    is_named: bool = field(default=False, compare=False)
    # The givens of a candidate grid, which may be only a later state of a puzzle beside it.
    is_candidates: bool = field(default=False, compare=False)
    # What its setter called it, where the form holds that.
    title: str = field(default="", compare=False)
    author: str = field(default="", compare=False)
    # The start of the rules that its setter wrote in prose, less the usual ones.
    written_rules: str = field(default="", compare=False)

    @property
    def is_full(self) -> bool:
        return self.puzzle is not None and "0" not in self.puzzle

    def extends(self, other: "Entry") -> bool:
        """Whether this grid has every clue of the other."""
        if self.puzzle is None or other.puzzle is None or len(self.puzzle) != len(other.puzzle):
            return False
        pairs = zip(other.puzzle, self.puzzle, strict=True)
        return all(clue in ("0", digit) for clue, digit in pairs)


def count_cells(text: str) -> int:
    return len(text) - len(NOT_CELL.findall(text))


def strip_separators(text: str) -> str:
    return _SEPARATORS.sub("", text)


def split_pieces(text: str) -> list[str]:
    return [piece for piece in _SEPARATORS.split(text) if piece]


def one_line(text: str, longest: int) -> str:
    """A stranger's words, fit to be shown."""
    plain = "".join(filter(str.isprintable, " ".join(text.split()))).strip()
    return plain if len(plain) <= longest else plain[: longest - 1].rstrip() + "…"


def jigsaw_of(labels: Sequence[object]) -> Geometry:
    """The engine checks the regions' shapes, but it can number only nine."""
    if len(set(labels)) != CLASSIC.size:
        raise BadPuzzle("region_count", count=len(set(labels)), size=CLASSIC.size)
    return jigsaw(labels)


def refusal(line: int, cause: str, **details: int | str) -> Entry:
    return Entry(line, None, BadInput(cause, **details))


def bad_puzzle(line: int, cause: str, **details: int | str) -> Entry:
    return Entry(line, None, BadPuzzle(cause, **details))


def entry_of(line: int, cells: str) -> Entry:
    """Read cells that are meant to be one whole puzzle."""
    if stray := NOT_CELL.search(cells):
        return bad_puzzle(line, "character", character=stray[0])
    if len(cells) in (16, 36):
        # If it was meant as a small grid after all, the fault is its highest digit.
        highest = int(max(cells.translate(_ZEROS)))
        return bad_puzzle(line, "cell_count", count=len(cells), digit=highest)
    if len(cells) != 81:
        return bad_puzzle(line, "cell_count", count=len(cells))
    return Entry(line, cells.translate(_ZEROS))


def small_entry(line: int, cells: str) -> Entry | None:
    """The entry of 16 or 36 cells, unless they look more like a classic puzzle that broke off."""
    geometry = SMALL.get(len(cells))
    digits = cells.translate(_ZEROS)
    if geometry is None or not re.fullmatch("[0-9]+", digits):
        return None
    too_high = set(digits) - set("0" + geometry.digits)
    if not too_high:
        return Entry(line, digits, None, geometry)
    digit = max(too_high)
    if len(too_high) == 1 and is_plausible(digits.replace(digit, "0"), geometry):
        return bad_puzzle(line, "digit_too_large", digit=int(digit), size=geometry.size)
    return None


def entry_of_any_size(line: int, cells: str) -> Entry:
    return small_entry(line, cells) or entry_of(line, cells)


def is_plausible(digits: str, geometry: Geometry) -> bool:
    """Whether there are a puzzle's worth of givens, and none clash."""
    return len(CLUE.findall(digits)) >= len(digits) // 5 and not clashing_cells(digits, geometry)


def candidates_of(line: int, cells: str) -> Entry:
    """Like `entry_of`, for cells of which some may be NOTED."""
    entry = entry_of(line, cells.replace(NOTED, "0"))
    return replace(entry, is_candidates=True) if entry.puzzle and NOTED in cells else entry


def uneven_row(line: int, rows: list[str]) -> Entry | None:
    """The fault of the first row that is not nine cells."""
    for number, cells in enumerate(rows, start=1):
        if len(cells) != 9:
            return refusal(line, "row_length", row=number, count=len(cells))
    return None


def shifted(entries: Iterable[Entry], lines: int) -> Iterator[Entry]:
    return (replace(entry, line=entry.line + lines) for entry in entries)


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

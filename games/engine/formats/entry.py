"""What the readers give, and how written cells become a puzzle."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from games.engine.errors import BadPuzzle
from games.engine.formats.candidates import NOTED
from games.engine.formats.errors import BadInput
from games.engine.geometry import CLASSIC, Geometry, jigsaw

BLANKS = ".0_*xX?-"
CELL = r"[0-9._*xX?\-]"
CELLS = re.compile(f"{CELL}+")
NOT_CELL = re.compile(r"[^0-9._*xX?\-]")
CLUE = re.compile("[1-9]")
_SEPARATORS = re.compile(r"[\s,;:|/+\"'“”‘’`\[\](){}>!=]+")
_ZEROS = str.maketrans(dict.fromkeys(BLANKS + " ", "0"))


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

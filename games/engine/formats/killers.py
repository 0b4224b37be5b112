"""Reads the two forms in which killers go round forums: `3x3::k:` codes and SudokuWiki's links."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from urllib.parse import unquote

from games.engine.errors import BadPuzzle
from games.engine.formats.entry import Entry
from games.engine.formats.errors import BadInput
from games.engine.formats.rule_names import NO_CAGE, mixture, other_rules
from games.engine.geometry import CLASSIC, Cage, Geometry, killer

# Between left and right neighbours row by row, then upper and lower ones column by column.
EDGES = [pair for line in CLASSIC.rows + CLASSIC.columns for pair in pairwise(line)]

_CODE = re.compile(r"3x3:(?P<diagonals>d?):k:(?P<numbers>(?: *+[0-9]{1,5}:)*+(?:[0-9]{1,5}\b)?)")
_CAGE_IDS = 256
# A spreadsheet may have changed the comma.
_COLOURS_AND_SUMS = r"(?P<colours>[0-9]{81})[,;\t](?P<sums>[0-9]{162})(?![0-9])"
# The links of its other variants hold what would pass for a classic.
_LINK = re.compile(
    r"sudokuwiki\.org/(?P<page>(?:killer|jigsaw|sudokux|windoku)\w*+)\S{0,200}?[?&;]bd="
    rf"(?P<data>\w*+(?:[,;\t][0-9]++)?)|(?<!\S)bd=(?P<bare>{_COLOURS_AND_SUMS})",
    re.IGNORECASE,
)


def find_codes(line: int, text: str) -> list[Entry]:
    return [_entry(line, _read_code, code) for code in _CODE.finditer(text)]


def find_wiki_links(line: int, text: str) -> list[Entry]:
    links = _LINK.finditer(unquote(text)) if "bd" in text else ()
    # Markdown and HTML may have a link twice.
    distinct = {link[0]: link for link in links}
    return [_entry(line, _read_link, link) for link in distinct.values()]


def _entry(line: int, read: Callable[[re.Match[str]], Geometry], match: re.Match[str]) -> Entry:
    try:
        return Entry(line, "0" * len(CLASSIC.cells), None, read(match), is_named=True)
    except BadPuzzle as error:
        return Entry(line, None, error)


def _read_code(code: re.Match[str]) -> Geometry:
    """Each cell's number is its cage's sum × 256, plus the cage's id."""
    if code["diagonals"]:
        raise mixture(["diagonal", "killer"])
    numbers = list(map(int, re.findall("[0-9]+", code["numbers"])))
    if len(numbers) != len(CLASSIC.cells):
        raise BadPuzzle("cell_count", count=len(numbers))
    if min(numbers) < _CAGE_IDS:
        raise other_rules([NO_CAGE])
    return killer(Cage(number // _CAGE_IDS, _cells_of(number, numbers)) for number in set(numbers))


def _read_link(link: re.Match[str]) -> Geometry:
    """A cage is a connected area of one colour, and one of its cells holds the sum."""
    page, data = (link["page"] or "killer").casefold(), link["data"] or link["bare"] or ""
    if page.startswith("windoku"):
        raise other_rules(["windoku"])
    if page not in ("killer", "killersudoku") or re.search("[A-Za-z]", data):
        raise BadInput("unknown_form")
    if not (parts := re.fullmatch(_COLOURS_AND_SUMS, data)):
        raise BadInput("broken_link")
    colours, sums = parts["colours"], list(map(int, re.findall("..", parts["sums"])))
    pieces = pieces_of((one, other) for one, other in EDGES if colours[one] == colours[other])
    return killer_of(pieces, sums, "cage_sums")


def pieces_of(open_edges: Iterable[tuple[int, int]]) -> list[int]:
    """For each cell, the first cell of the piece that these edges join it to."""
    firsts = list(CLASSIC.cells)
    for one, other in open_edges:
        kept, joined = sorted((firsts[one], firsts[other]))
        firsts = [kept if first == joined else first for first in firsts]
    return firsts


def killer_of(pieces: Sequence[int], sums: Sequence[int], cause: str) -> Geometry:
    """From each cell's piece and sum. All but one of a piece's sums must be 0."""
    cages = []
    for piece in set(pieces):
        cells = _cells_of(piece, pieces)
        totals = [sums[cell] for cell in cells if sums[cell]]
        if len(totals) != 1:
            raise BadInput(cause)
        cages.append(Cage(totals[0], cells))
    return killer(cages)


def _cells_of(label: int, labels: Sequence[int]) -> tuple[int, ...]:
    return tuple(cell for cell in CLASSIC.cells if labels[cell] == label)

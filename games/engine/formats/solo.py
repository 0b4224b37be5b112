"""Reads and writes the game IDs of Simon Tatham's Solo: `PARAMS:givens[,regions][,cages,sums]`.

Its save files hold the two halves of an ID, among lines of `KEY     :length:value`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase
from urllib.parse import unquote

from games.engine.errors import BadPuzzle
from games.engine.formats.entry import Entry, jigsaw_of, one_line, refusal
from games.engine.formats.errors import BadInput
from games.engine.formats.killers import EDGES, killer_of, pieces_of
from games.engine.geometry import CLASSIC, FIXED, Geometry

PARAMS = {
    "classic": "3x3",
    "4x4": "2x2",
    "6x6": "2x3",
    "diagonal": "3x3x",
    "jigsaw": "9j",
    "killer": "3x3k",
}

# After the size come the letters of the kind, of the symmetry and of the difficulty.
_KIND = r"(?P<kind>(?P<high>\d\d?)(?:x(?P<wide>\d\d?)|(?=j))(?P<flags>[a-z248]{0,12}))"
# A spreadsheet may have changed the commas.
_ID = re.compile(
    rf"(?<![\w.]){_KIND}:(?P<parts>[0-9A-Za-z_]++(?:[,;\t][0-9A-Za-z_]++(?![:#])){{0,3}})(?!\.[0-9.])"
)
_SEED = re.compile(rf"(?:^\W*|\.html#){_KIND}#(?P<seed>\w+)\W*$")
_LABELLED_CELLS = re.compile(r"[0-9_xX]{16}|[0-9_xX]{36}|[0-9_xX]{50,}")
_TITLES = ("4x4", "6x6", "9x9")
_NUMBERS = re.compile(r"\d+|[a-z]")
_LONGEST_PART = 400
_LONGEST_RUN = 25
_SAVED_FIELD = re.compile(r"\s*([A-Z]{2,8})\s*:[0-9]+:(.*)")
_LONGEST_GAME_NAME = 40


class SaveCollector:
    """Reads save files line by line. The moves that follow the game ID are skipped."""

    def __init__(self) -> None:
        self.line = 0  # where the open file starts
        self.fields: dict[str, str] = {}

    def wants(self, text: str) -> bool:
        field = _SAVED_FIELD.match(text)
        return field[1] == "SAVEFILE" or bool(self.line) if field else False

    def add(self, line: int, text: str) -> Iterator[Entry]:
        key, _length, value = map(str.strip, text.split(":", 2))
        if key == "SAVEFILE":
            yield from self.flush()
            self.line = line
        self.fields[key] = value

    def flush(self) -> Iterator[Entry]:
        if self.line:
            yield _saved_entry(self.line, self.fields)
            self.line, self.fields = 0, {}


def _saved_entry(line: int, fields: dict[str, str]) -> Entry:
    if (game := fields.get("GAME", "Solo")) != "Solo":
        return refusal(line, "other_game", game=one_line(game, _LONGEST_GAME_NAME))
    # PARAMS is for the next game, and CPARAMS for this one.
    game_id = _ID.match(f"{fields.get('CPARAMS', '')}:{fields.get('DESC', '')}")
    return _entry(line, game_id) if game_id else refusal(line, "broken_saved_game")


def find_ids(line: int, text: str) -> list[Entry]:
    """The entry of each game ID in the line."""
    if "%" in text:
        text = unquote(text)
    # "4x4#2" is likelier to be a title than a seed.
    seed = _SEED.search(text) if "#" in text else None
    if seed and (seed["kind"] not in _TITLES or len(seed["seed"]) > 4):
        return [Entry(line, None, BadInput("solo_seed"))]
    found = _ID.finditer(text) if ":" in text else ()
    return [_entry(line, match) for match in found if _is_id(match)]


def _is_id(match: re.Match[str]) -> bool:
    """People also write a size before a title, or before plain cells."""
    givens = re.split("[,;\t]", match["parts"])[0]
    if _LABELLED_CELLS.fullmatch(givens) and not re.fullmatch(r"(?:[1-9]_)+[1-9]", givens):
        return False
    return match["kind"] not in _TITLES or (len(givens) > 20 and not givens.isalpha())


def _entry(line: int, match: re.Match[str]) -> Entry:
    givens, first, second, *_ = [*re.split("[,;\t]", match["parts"]), "", ""]
    try:
        variant = _variant_of(match)
        geometry = FIXED.get(variant, CLASSIC)
        digits = _read_numbers(givens, len(geometry.cells), "solo_givens")
        if max(digits) > geometry.size:
            raise BadPuzzle("digit_too_large", digit=max(digits), size=geometry.size)
        if variant == "jigsaw":
            geometry = jigsaw_of(_read_pieces(first, "solo_regions"))
        elif variant == "killer":
            pieces = _read_pieces(first, "solo_cages")
            sums = _read_numbers(second, len(pieces), "solo_sums")
            geometry = killer_of(pieces, sums, "solo_sums")
    except BadPuzzle as error:
        return Entry(line, None, error)
    return Entry(line, "".join(map(str, digits)), None, geometry, is_named=True)


def _variant_of(match: re.Match[str]) -> str:
    kind, high, wide = match["kind"], int(match["high"]), int(match["wide"] or 1)
    letters = {"x": "diagonal", "j": "jigsaw", "k": "killer"}
    extras = [variant for letter, variant in letters.items() if letter in match["flags"]]
    if len(extras) > 1:
        raise BadInput("solo_mixed", kind=kind, first=extras[-2], second=extras[-1])
    if extras and high * wide != CLASSIC.size:
        raise BadInput("solo_size", kind=kind, variant=extras[0], size=high * wide)
    by_boxes = {(2, 2): "4x4", (2, 3): "6x6", (3, 3): "classic"}
    if extras != ["jigsaw"] and (high, wide) not in by_boxes:
        raise BadInput("solo_boxes", kind=kind, high=high, wide=wide)
    return extras[0] if extras else by_boxes[high, wide]


def _read_numbers(text: str, count: int, cause: str) -> list[int]:
    """A number for each cell. A letter stands for a run of zeros."""
    if len(text) > _LONGEST_PART or text != text.lower() or re.search(r"\d{4}", text):
        raise BadInput(cause, cells=count)
    numbers: list[int] = []
    for word in _NUMBERS.findall(text):
        numbers += [int(word)] if word.isdigit() else [0] * (ascii_lowercase.index(word) + 1)
    if len(numbers) != count:
        raise BadInput(cause, cells=count)
    return numbers


def _read_pieces(text: str, cause: str) -> list[int]:
    """For each cell, the first cell of the piece that the walls put it in."""
    if "z" in text:
        raise BadInput("solo_z")
    if len(text) > _LONGEST_PART or not re.fullmatch("[_a-y]+", text):
        raise BadInput(cause)
    edges = "".join(" " * (ascii_lowercase.find(letter) + 1) + "|" for letter in text)
    if len(edges) != len(EDGES) + 1:
        raise BadInput(cause)
    return pieces_of(pair for edge, pair in zip(edges, EDGES, strict=False) if edge == " ")


def write_id(puzzle: str, geometry: Geometry) -> str | None:
    """None for the rare layout that an ID cannot describe, such as a cage in two pieces."""
    parts = [_write_numbers(map(int, puzzle))]
    if geometry.variant == "jigsaw":
        parts.append(_write_walls(geometry.regions))
    elif geometry.variant == "killer":
        cage_of = {cell: cage for cage in geometry.cages for cell in cage.cells}
        sums = {cage.cells[0]: cage.sum for cage in geometry.cages}
        parts.append(_write_walls([cage_of.get(cell) for cell in geometry.cells]))
        parts.append(_write_numbers(sums.get(cell, 0) for cell in geometry.cells))
    game_id = f"{PARAMS[geometry.variant]}:{','.join(parts)}"
    if geometry.layout and find_ids(1, game_id) != [Entry(1, puzzle, None, geometry)]:
        return None
    return game_id


def _write_numbers(numbers: Iterable[int]) -> str:
    marked = "".join(f"<{number}>" if number else "." for number in numbers)
    lettered = re.sub(r"\.{1,26}", lambda run: ascii_lowercase[len(run[0]) - 1], marked)
    return re.sub("[<>]", "", lettered.replace("><", "_"))


def _write_walls(pieces: Sequence[object]) -> str:
    edges = "".join(" " if pieces[one] == pieces[other] else "|" for one, other in EDGES)
    letters = "_" + ascii_lowercase
    return "".join(letters[min(len(run), _LONGEST_RUN + 1)] for run in edges.split("|"))

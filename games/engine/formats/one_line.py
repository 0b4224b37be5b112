"""Finds whole puzzles within one line: alone, in a link, in a table's row or among remarks."""

import re

from games.engine.formats.candidates import candidate_cells
from games.engine.formats.entry import (
    CELL,
    CELLS,
    CLUE,
    Entry,
    bad_puzzle,
    candidates_of,
    count_cells,
    entry_of,
    refusal,
    split_pieces,
    strip_separators,
    uneven_row,
)
from games.engine.formats.small import entry_of_any_size, find_small
from games.engine.formats.solo import find_ids
from games.engine.formats.spellings import line_without_placed, split_short_links, with_odd_blanks

# Beside other text, anything shorter may be a hash, a seed or an id.
SHORTEST_AMONG_TEXT = 50
_SHORTEST_ALONE = 13

_WORD = re.compile(rf"[A-Za-z0-9._*?\-]{{{SHORTEST_AMONG_TEXT},}}")
_FULL_STOP = re.compile(r"((?<=[^\W\d])[: ]+\d{81})\.(?![0-9.])")
HASH = re.compile(r"(?=.*[a-f])(?:[0-9a-f]{56}|[0-9a-f]{64}|[0-9a-f]{128})", re.IGNORECASE)
_AFTER_NAME = re.compile(r"(?:[A-Za-z][\w\-]*?[A-Za-z_\-]|\d+-)?([0-9.]{81})(?:[.?][A-Za-z]+|\?)?")
_NINE_ROWS = re.compile(
    rf"(?<!{CELL})(?:{CELL}{{9}}[ \t/|,;+\"']{{1,4}}){{8}}{CELL}{{9}}(?!{CELL})"
)
_ROUNDED = re.compile(r"(?<![\w.])\d(?:[.,]\d+[eE]\+?|[eE]\+)0?(?:[5-7]\d|80)(?!\w)")
_WHOLE_NUMBER = re.compile(r"[0-9](?:\.0)?")
# Killers and jigsaws from other programs, some of which hold what would pass for a classic.
_OTHER_FORMS = re.compile(
    r"3x3:d?:k:|^SAVEFILE:|sudokuwiki\.org/(?:killer|jigsaw|sudokux|windoku)\S*[?&]bd=",
    re.IGNORECASE,
)
_SHEET_CELL = re.compile(rf"[ \"]*+{CELL}?[ \"]*+")


def _refuse_other_forms(line: int, text: str) -> list[Entry]:
    return [refusal(line, "unknown_form")] if ":" in text and _OTHER_FORMS.search(text) else []


# Forms with a sign of their own, such as a link or an ID. Each gives nothing without its sign.
LINE_FORMS = (_refuse_other_forms, find_ids)


def read_line_form(line: int, text: str) -> list[Entry]:
    return next(filter(None, (read(line, text) for read in LINE_FORMS)), [])


def find_puzzles(line: int, text: str) -> list[Entry]:
    """The line's puzzles, good and bad, less the solutions that stand beside them."""
    if found := read_line_form(line, text):
        return found
    found = _find_classic(line, text)
    if all(entry.is_full or entry.error for entry in found) and (odd := with_odd_blanks(text)):
        return [entry_of_any_size(line, odd)]
    is_long = any(entry.puzzle for entry in found) or _WORD.search(text)
    return found if is_long else find_small(line, text) or found


def _find_classic(line: int, text: str) -> list[Entry]:
    if len(text) > 2 * 81 and len(cells := candidate_cells(text)) >= SHORTEST_AMONG_TEXT:
        return [candidates_of(line, cells)]
    links, text = split_short_links(text) if "s=" in text else ([], text)
    if "+" in text:
        text = line_without_placed(text)
    words = _WORD.findall(_FULL_STOP.sub(r"\1", text))
    found = [entry_of(line, link) for link in links]
    found += [entry for word in words if (entry := _read_word(line, word))]
    if all(entry.is_full for entry in found):
        found += _find_broken_up(line, text if not found else _WORD.sub("", text))
    return [entry for entry in found if not entry.is_full] or found


def _read_word(line: int, word: str) -> Entry | None:
    if count_cells(word) < 0.8 * len(word) and not _AFTER_NAME.fullmatch(word[-200:]):
        return None
    if HASH.fullmatch(word) or _is_drawn_line(word):
        return None
    if len(word) == 9 * 81 and (cells := candidate_cells(word)):
        return candidates_of(line, cells)
    entry = entry_of(line, word)
    if entry.error and len(word) > 81 and not CELLS.fullmatch(word.rstrip("?")):
        named = _AFTER_NAME.fullmatch(word[-200:])
        return entry_of(line, named[1]) if named else entry
    return entry


def _is_drawn_line(cells: str) -> bool:
    """Whether this is a drawn line rather than a puzzle with no clues."""
    return not CLUE.search(cells) and not (len(cells) == 81 and set(cells) <= {"0", "."})


def _find_broken_up(line: int, text: str) -> list[Entry]:
    if rounded := _ROUNDED.search(text):
        return [refusal(line, "rounded_number", number=rounded[0])]
    if len(text) < _SHORTEST_ALONE or not CLUE.search(text):
        return []
    if entries := _read_sheet_row(line, text):
        return entries
    cells = strip_separators(text)
    in_rows = [entry_of(line, strip_separators(rows)) for rows in _NINE_ROWS.findall(text)]
    # What is left over may be the puzzle's number, but not a further row.
    whole = in_rows and len(cells) % 81 < 9
    if not whole and len(cells) >= _SHORTEST_ALONE and _is_bare(text, cells):
        return [_uneven_piece(line, text) or entry_of(line, cells)]
    return in_rows


def _uneven_piece(line: int, text: str) -> Entry | None:
    """The fault in nine rows on one line, where a short row and a long one may add up to 81."""
    pieces = split_pieces(text)
    are_rows = len(pieces) == 9 and sum(len(piece) == 9 for piece in pieces) > 4
    return uneven_row(line, pieces) if are_rows else None


def _is_bare(text: str, cells: str) -> bool:
    """Whether the line is just cells, rather than a date and time or a table's figures."""
    if len(cells) >= SHORTEST_AMONG_TEXT:
        return count_cells(cells) >= len(cells) - 2 and not _WORD.search(text)
    pieces = split_pieces(text)
    if len(pieces) <= 11 and ".0" in text and all(map(_WHOLE_NUMBER.fullmatch, pieces)):
        return False  # one row of a sheet that writes 5 as 5.0
    evenly_split = len(pieces) == 1 or {len(piece) for piece in pieces} <= {1, 3, 9}
    return evenly_split and bool(CELLS.fullmatch(cells))


def _read_sheet_row(line: int, text: str) -> list[Entry]:
    """Read a table's row that has a column for each cell."""
    delimiter = max(",;\t|", key=text.count)
    if text.count(delimiter) < SHORTEST_AMONG_TEXT:
        return []
    marks = "".join(
        (field.strip(' "[]') or " ") if _SHEET_CELL.fullmatch(field.strip("[] ")) else "\n"
        for field in text.split(delimiter)
    )
    run = max(marks.split("\n"), key=len)
    if len(run) < SHORTEST_AMONG_TEXT or len(run.strip()) < _SHORTEST_ALONE:
        return []
    if len(written := run.replace(" ", "")) in (81, 162):
        run = written
    elif len(run) > 81 and len(run) != 162 and run[81:].isspace():
        run = run[:81]
    run = run.replace(" ", "0")
    if len(run) % 81:
        return [bad_puzzle(line, "cell_count", count=len(run))]
    return [entry_of(line, run[start : start + 81]) for start in range(0, len(run), 81)]

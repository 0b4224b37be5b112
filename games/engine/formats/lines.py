"""Finds whole puzzles within one line: alone, in a link, in a table's row or among remarks.

What looks like a puzzle but is not read as one is a stray, and is refused by its line.
"""

import re
import string
from collections import Counter

from games.engine.formats.entry import (
    CELL,
    CELLS,
    CLUE,
    SMALL,
    Entry,
    bad_puzzle,
    candidate_cells,
    candidates_of,
    count_cells,
    entry_of,
    entry_of_any_size,
    is_plausible,
    refusal,
    small_entry,
    split_pieces,
    strip_separators,
    uneven_row,
)
from games.engine.formats.fpuzzles import find_links, refuse_other_links
from games.engine.formats.killers import find_codes, find_wiki_links
from games.engine.formats.solo import find_ids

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
_SHEET_CELL = re.compile(rf"[ \"]*+{CELL}?[ \"]*+")

_MAX_SMALL_LINE = 400
_SMALL_RUN = re.compile(rf"(?<![\w.*?\-])(?:{CELL}{{36}}|{CELL}{{16}})(?![\w.*?\-])")
_SMALL_ROWS = re.compile(
    rf"(?<![\w.*?\-/])(?:(?:{CELL}{{6}}[/| ]){{5}}{CELL}{{6}}|(?:{CELL}{{4}}[/| ]){{3}}{CELL}{{4}})"
    rf"(?![\w.*?\-]|[/| ]{CELL}{{4}})"
)
# A classic row and its labels can stand among the empty columns of a sheet.
_WIDEST_CLASSIC_ROW = 11

_SHORT_LINK = re.compile(r"(?<=[?&;]s=)[0-9A-Za-z]{1,80}+(?![0-9A-Za-z_%=-]|\.+[0-9.])")
_VALUES = string.digits + string.ascii_uppercase + string.ascii_lowercase[:24]
# A character's units are a digit, and its tens are the number of blanks after that digit.
_EXPANDED = str.maketrans(
    {letter: str(value % 10) + "0" * (value // 10) for value, letter in enumerate(_VALUES)}
)
_RUN_WITH_PLUSES = re.compile(r"[0-9.+]{50,}")
_PLACED = re.compile(r"\+[1-9]")
_MISSING = re.compile(r"(?<![\w/#<])(?:<NA>|#?N/?A|NaN|null|None|nil)(?![\w/>])", re.IGNORECASE)
_NO_ODD_BLANK = re.compile(r"[0-9._*xX?,;|\t\"'-]")
_ODD_RUN = r"(?<![^\s,;:=\"'])(?:{cell}{{81}}|{cell}{{36}}|{cell}{{16}})(?![^\s,;:\"'])"
_FIELD = re.compile(r"[^\s,;|\"'\[\]]+")
_SHEET_CLUE = re.compile(r"[1-9](?:\.0)?")

_SOME_CELLS = re.compile(f"{CELL}{{18,}}")
_CELLS_AND_SPACES = re.compile("[1-9 ]{40,}")
_SPACED_CELLS = re.compile(r"(?<!\S)(?:\S ){40,}")
_PACKED = re.compile(r"[A-Za-z0-9+%]{60,}")
_FEWEST_CLUES = 12
_FEWEST_GARBLED = 8  # bytes in the row of a 4×4
_LONGEST_ROW = 45


# Forms with a sign of their own, such as a link or an ID. Each gives nothing without its sign.
LINE_FORMS = (find_links, find_wiki_links, find_codes, find_ids)


def read_line_form(line: int, text: str) -> list[Entry]:
    return next(filter(None, (read(line, text) for read in LINE_FORMS)), [])


def find_puzzles(line: int, text: str) -> list[Entry]:
    """The line's puzzles, good and bad, less the solutions that stand beside them."""
    if found := read_line_form(line, text):
        return found
    found = _find_classic(line, text)
    if all(entry.is_full or entry.error for entry in found) and (odd := _with_odd_blanks(text)):
        return [entry_of_any_size(line, odd)]
    is_long = any(entry.puzzle for entry in found) or _WORD.search(text)
    return found if is_long else _find_small(line, text) or found


def _find_classic(line: int, text: str) -> list[Entry]:
    if len(text) > 2 * 81 and len(cells := candidate_cells(text)) >= SHORTEST_AMONG_TEXT:
        return [candidates_of(line, cells)]
    links, text = _split_short_links(text) if "s=" in text else ([], text)
    if "+" in text:
        text = _line_without_placed(text)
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


def _find_small(line: int, text: str) -> list[Entry]:
    """The small puzzles in a line that has no classic one."""
    if not min(SMALL) <= len(text) <= _MAX_SMALL_LINE or not CLUE.search(text):
        return []
    if entry := small_entry(line, _small_sheet_cells(text) or _evenly_split_cells(text)):
        return [entry]
    found = []
    for run in _SMALL_RUN.findall(text) + _SMALL_ROWS.findall(text):
        entry = small_entry(line, strip_separators(run))
        # Beside other text, digits with a clash are likelier to be an id or a time.
        is_doubtful = run.isdigit() and not re.search(rf"{run}\s+#", text)
        if entry and (
            not is_doubtful or entry.error or is_plausible(entry.puzzle or "", entry.geometry)
        ):
            found.append(entry)
    return [entry for entry in found if not entry.is_full] or found


def _evenly_split_cells(text: str) -> str:
    """The cells of a line that has nothing else, parted into cells, boxes or rows."""
    pieces = split_pieces(text)
    lengths = set(map(len, pieces))
    cells = "".join(pieces)
    is_even = len(lengths) == 1 and lengths <= {1, 2, 3, 4, 6, 16, 36}
    return cells if is_even and CELLS.fullmatch(cells) else ""


def _small_sheet_cells(text: str) -> str:
    fields = [field.strip(' "[]') for field in text.split(max(",;\t", key=text.count))]
    cells = "".join(field or " " for field in fields)
    is_row = len(cells) == len(fields) and len(cells) in SMALL
    return cells if is_row and len(cells.strip()) > _WIDEST_CLASSIC_ROW else ""


def with_missing_as_blanks(text: str) -> str:
    """The line with 0 for each NA or NaN, if it is a row of cells that has no other blank."""
    if not _MISSING.search(text) or ",," in text:
        return text
    # The first field may be the row's label.
    fields = _FIELD.findall(text)[1:]
    are_cells = all(_SHEET_CLUE.fullmatch(field) or _MISSING.fullmatch(field) for field in fields)
    return _MISSING.sub("0", text) if are_cells and len(fields) >= 8 else text


def _with_odd_blanks(text: str) -> str:
    """The cells of a puzzle whose one blank is a mark of its own, such as O or a space, or ""."""
    if not 16 <= len(text) <= 400:
        return ""
    marks = Counter(_NO_ODD_BLANK.sub("", text)).most_common(1)
    if not marks or marks[0][1] < 6:
        return ""
    mark = marks[0][0]
    cell = f"[1-9{re.escape(mark)}]"
    # Spaces also part cells, so only a whole line of 81 is taken.
    pattern = f"^{cell}{{81}}$" if mark == " " else _ODD_RUN.format(cell=cell)
    found = re.search(pattern, text)
    cells = found[0].replace(mark, "0") if found else ""
    return cells if 0.3 * len(cells) < cells.count("0") < 0.8 * len(cells) else ""


def _split_short_links(text: str) -> tuple[list[str], str]:
    """The cells of each short link in the text, and the text without them."""
    links: list[str] = []

    def take(code: re.Match[str]) -> str:
        cells = code[0].translate(_EXPANDED)
        # Other sites use `s` too. There, only a whole puzzle is taken for one.
        is_known = "sudokuexchange" in text[max(code.start() - 100, 0) : code.start()].lower()
        if not is_known and not (len(cells) == 81 and cells.isdigit()):
            return code[0]
        links.append(cells)
        return ""

    return links, _SHORT_LINK.sub(take, text)


def _line_without_placed(text: str) -> str:
    """The line with a blank for each digit that a player placed in a one-line puzzle."""
    return _RUN_WITH_PLUSES.sub(lambda run: without_placed(run[0]), text)


def without_placed(cells: str) -> str:
    """A plus marks the next digit as the player's, unless the pluses part boxes, rows or grids."""
    if cells.count("+") != len(_PLACED.findall(cells)):
        return cells
    lengths = {len(re.sub(r"[\s|,;]", "", piece)) for piece in cells.split("+")}
    if lengths in ({1}, {3}, {9}, {27}) or (81 in lengths and not cells.startswith("+")):
        return cells
    return _PLACED.sub(".", cells)


def stray_puzzle(line: int, text: str) -> list[Entry]:
    """The refusal of a line in which no puzzle was found, if it looks like one."""
    text = text[:2000]
    if refused := refuse_other_links(line, text):
        return refused
    for cells in _SOME_CELLS.findall(text):
        if len(cells) < 81 and _starts_a_puzzle(cells):
            return [entry_of(line, cells)]
    pieces = [*text.split(), strip_separators(text), *_CELLS_AND_SPACES.findall(text)]
    pieces += [cells.replace(" ", "") for cells in _SPACED_CELLS.findall(text)]
    is_packed = any(map(_is_packed, _PACKED.findall(text))) or any(map(_is_lettered, text.split()))
    # Full-width digits come out so, if a long file has its first ones far down.
    is_garbled = text.count("\N{REPLACEMENT CHARACTER}") >= _FEWEST_GARBLED
    if is_packed or is_garbled or any(map(_is_clues_and_blanks, pieces)):
        return [refusal(line, "unknown_form")]
    return []


def _starts_a_puzzle(cells: str) -> bool:
    """An id or a seed has few zeros, and soon repeats a digit."""
    rows = [CLUE.findall(cells[at : at + 9]) for at in range(0, len(cells), 9)]
    repeats = sum(len(row) - len(set(row)) for row in rows)
    return 4 <= sum(map(len, rows)) <= 0.65 * len(cells) and repeats <= len(cells) // 30


def _is_clues_and_blanks(text: str) -> bool:
    """Whether a few marks stand in for blanks among a puzzle's worth of different digits."""
    clues = CLUE.findall(text)
    marks = Counter(CLUE.sub("", text))
    blanks = sum(count for _mark, count in marks.most_common(2))
    has_clues = len(clues) >= _FEWEST_CLUES and len(set(clues)) >= 6
    return has_clues and blanks >= max(len(clues) * 0.7, marks.total() / 2, 20)


def _is_packed(word: str) -> bool:
    return not HASH.fullmatch(word) and not word.isdigit() and bool(CLUE.search(word))


def _is_lettered(word: str) -> bool:
    """A 16×16, or a puzzle with letters for digits."""
    if len(word) < 81 or len(marks := Counter(word)) <= 8:
        return False
    blank, count = marks.most_common(1)[0]
    return 0.3 < count / len(word) < 0.85 and (blank == "." or len(marks) <= 18)


def is_stray_row(text: str) -> bool:
    """Whether a line that was not read could be a grid's row, with blanks of an unknown kind."""
    if not 4 <= len(text) <= _LONGEST_ROW:
        return False
    # A mark that parts cells elsewhere may be the blank here.
    unspaced = "".join(text.split())
    return _is_row(text, strip_separators(text.replace("+", "#"))) or _is_row(text, unspaced)


def _is_row(text: str, cells: str) -> bool:
    clues = CLUE.findall(cells)
    marks = set(cells) - set(clues)
    is_spaced = not marks and " " in text
    is_marked = len(cells) in (4, 6, 9) and len(marks) <= 2 and not marks <= set("0.-")
    return 0 < len(clues) == len(set(clues)) and (is_spaced or is_marked)

"""Notices what looks like a puzzle but was not read as one, so that nothing vanishes unreported."""

import re
from collections import Counter

from games.engine.formats.entry import CELL, CLUE, Entry, entry_of, refusal, strip_separators
from games.engine.formats.one_line import HASH

_SOME_CELLS = re.compile(f"{CELL}{{18,}}")
_CELLS_AND_SPACES = re.compile("[1-9 ]{40,}")
_SPACED_CELLS = re.compile(r"(?<!\S)(?:\S ){40,}")
_PACKED = re.compile(r"[A-Za-z0-9+%]{60,}")
_LINK_WITHOUT_CELLS = re.compile(
    r"\W*(?:https?://)?(?:www\.)?(?:sudokupad\.app/\w|f-puzzles\.com/\?)\S*\s*"
)
_FEWEST_CLUES = 12
_FEWEST_GARBLED = 8  # bytes in the row of a 4×4
_LONGEST_ROW = 45


def stray_puzzle(line: int, text: str) -> list[Entry]:
    """The refusal of a line in which no puzzle was found, if it looks like one."""
    text = text[:2000]
    for cells in _SOME_CELLS.findall(text):
        if len(cells) < 81 and _starts_a_puzzle(cells):
            return [entry_of(line, cells)]
    pieces = [*text.split(), strip_separators(text), *_CELLS_AND_SPACES.findall(text)]
    pieces += [cells.replace(" ", "") for cells in _SPACED_CELLS.findall(text)]
    is_packed = any(map(_is_packed, _PACKED.findall(text))) or any(map(_is_lettered, text.split()))
    # Full-width digits come out so, if a long file has its first ones far down.
    is_garbled = text.count("\N{REPLACEMENT CHARACTER}") >= _FEWEST_GARBLED
    is_link = _LINK_WITHOUT_CELLS.fullmatch(text)
    if is_packed or is_garbled or is_link or any(map(_is_clues_and_blanks, pieces)):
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

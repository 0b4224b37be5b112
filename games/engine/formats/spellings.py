"""Other programs' ways to write cells: short links, HoDoKu's plus signs, R's NA."""

import re
import string
from collections import Counter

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


def with_missing_as_blanks(text: str) -> str:
    """The line with 0 for each NA or NaN, if it is a row of cells that has no other blank."""
    if not _MISSING.search(text) or ",," in text:
        return text
    # The first field may be the row's label.
    fields = _FIELD.findall(text)[1:]
    are_cells = all(_SHEET_CLUE.fullmatch(field) or _MISSING.fullmatch(field) for field in fields)
    return _MISSING.sub("0", text) if are_cells and len(fields) >= 8 else text


def with_odd_blanks(text: str) -> str:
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


def split_short_links(text: str) -> tuple[list[str], str]:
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


def line_without_placed(text: str) -> str:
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

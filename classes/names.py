"""Pupils' names: reading them as a teacher pastes them, and what makes one valid."""

import csv
import re
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from accounts.models import MAX_PUPIL_NAME_LENGTH
from accounts.names import has_controls, is_visible, name_key
from core.refusals import Invalid

MAX_PASTED_LENGTH = 50_000

_BULLET = re.compile(r"^(?:[-–*•·]\s+|\(?\d{1,3}(?:[.)、．:]\s*|\s+))(?=\D)")
_ADDRESS = re.compile(r"(?<!\S)[^\s@]++@\S++")
# A register's other columns: numbers, dates, marks, classes such as "3B", and sexes.
_NOT_A_NAME = re.compile(r"[\W\d_]*|\d+\s?[A-Za-z]?|男|女|(?i:(?:fe)?male|boy|girl)")
_HEADING = re.compile(
    r"(?i)(?:.{0,20}[ _-])?(?:first|last|fore|sur)?names?|pupils?|students?"
    r"|.{0,4}(?:姓名|名字)|姓|名|学生"
)
_ANOTHERS = re.compile(r"(?i)parent|guardian|carer|teacher|class|school|user|家长|老师|教师")
_BETWEEN_NAMES = re.compile("[,;，；、]")
# No table has these between its columns. After a number, "、" only numbers a line.
_CHINESE_COMMA = re.compile(r"[，；]|(?<!\d)、")


def lines_in(text: str) -> list[str]:
    if len(text) > MAX_PASTED_LENGTH:
        reason = _("This can have at most %(limit)d characters.")
        raise Invalid("names", reason, limit=MAX_PASTED_LENGTH)
    return [line for line in text.replace("\ufeff", "").splitlines() if line.strip()]


def read_names(text: str) -> list[str]:
    """From a list or a table, with or without a heading. It guesses, so show what it found."""
    lines = lines_in(text)
    separator = next((one for one in "\t;" if one in text), ",")
    rows = [_cells(line, separator) for line in lines]
    # A title may stand above the heading.
    for at, row in enumerate(rows[:3]):
        if wanted := [column for column, cell in enumerate(row) if _heads_names(cell)]:
            below = rows[at + 1 :]
            return _tidy(_under(wanted, one) if len(row) > 1 else one for one in below)
    kept = [[cell for cell in row if not _NOT_A_NAME.fullmatch(cell)] or row for row in rows]
    is_list = separator != "\t" and (len(rows) == 1 or any(len(row) > 2 for row in kept))
    if is_list or _CHINESE_COMMA.search(text):
        unnumbered = (_BULLET.sub("", line.strip()) for line in lines)
        return _tidy([name] for line in unnumbered for name in _BETWEEN_NAMES.split(line))
    return _tidy(kept)


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _heads_names(cell: str) -> bool:
    return bool(_HEADING.fullmatch(cell)) and not _ANOTHERS.search(cell)


def _under(columns: list[int], row: list[str]) -> list[str]:
    """A row with nothing in those columns is kept whole, so that no pupil is dropped."""
    return [row[at] for at in columns if at < len(row) and row[at]] or row


def _tidy(rows: Iterable[list[str]]) -> list[str]:
    names = (_BULLET.sub("", _ADDRESS.sub("", " ".join(row)).strip()) for row in rows)
    return [" ".join(name.split()) for name in names if name]


def clean_names(names: Sequence[str], taken: Iterable[str] = (), field: str = "names") -> list[str]:
    """No word is refused, since a child has the name that they have and only the class sees it."""
    cleaned = [" ".join(name.split()) for name in names]
    in_class, listed = set(map(name_key, taken)), set()
    for number, name in enumerate(cleaned, 1):
        if has_controls(name) or not is_visible(name):
            reason = _("Name %(number)d is empty, or holds invisible characters.")
            raise Invalid(field, reason, number=number)
        if len(name) > MAX_PUPIL_NAME_LENGTH:
            reason = _("“%(name)s…” is too long. A name can have %(limit)d characters.")
            raise Invalid(field, reason, name=name[:20], limit=MAX_PUPIL_NAME_LENGTH)
        if (key := name_key(name)) in in_class:
            reason = _("“%(name)s” is in the class already. Add an initial to tell them apart.")
            raise Invalid(field, reason, name=name)
        if key in listed:
            reason = _("“%(name)s” is in the list twice. Add an initial to tell them apart.")
            raise Invalid(field, reason, name=name)
        listed.add(key)
    return cleaned

"""Pupils' names: reading them as a teacher pastes them, and what makes one valid."""

import csv
import re
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from accounts.models import MAX_PUPIL_NAME_LENGTH
from accounts.names import has_controls, is_visible, name_key
from core.refusals import Invalid

MAX_PASTED_LENGTH = 50_000

_BULLET = re.compile(r"^\s*(?:[-–*•·]\s+|\(?\d{1,3}(?:[.)、．:]\s*|\s+))(?=\D)")
# A register's other columns: numbers, dates, marks, classes such as "3B", addresses and sexes.
_NOT_A_NAME = re.compile(r"[\W\d_]*|\d+\s?[A-Za-z]?|\S+@\S+|男|女|(?i:(?:fe)?male|boy|girl)")
_NAME_HEADING = re.compile(
    r"(?i)(?:(?:first|last|given|family|full|fore|sur|pupil|student|child)(?:['’]s)?[ _-]?)?names?"
    r"|pupils?|students?|(?:学生)?(?:姓名|名字)|姓|名|学生"
)
_BETWEEN_NAMES = re.compile("[,;，；、]")


def read_names(text: str) -> list[str]:
    """One on each line, in columns or not, with or without a heading. Or all on one line."""
    if len(text) > MAX_PASTED_LENGTH:
        raise Invalid(
            "names", _("This can have at most %(limit)d characters."), limit=MAX_PASTED_LENGTH
        )
    lines = [line for line in text.replace("\ufeff", "").splitlines() if line.strip()]
    if len(lines) == 1 and len(listed := re.split(r"\t|" + _BETWEEN_NAMES.pattern, lines[0])) > 2:
        lines = [name for name in listed if name.strip()]
    rows = [_cells(line) for line in lines]
    wanted = [
        at for at, cell in enumerate(rows[0] if rows else ()) if _NAME_HEADING.fullmatch(cell)
    ]
    if wanted:
        rows = [[row[at] for at in wanted if at < len(row)] for row in rows[1:]]
    elif any(len(row) > 1 for row in rows):
        rows = [[cell for cell in row if not _NOT_A_NAME.fullmatch(cell)] or row for row in rows]
    names = (_BULLET.sub("", " ".join(row)).strip() for row in rows)
    return [name for name in names if name]


def _cells(line: str) -> list[str]:
    separator = next((one for one in "\t;" if one in line), ",")
    cells = next(
        csv.reader([line.replace("\0", "\x01")], delimiter=separator, skipinitialspace=True)
    )
    return [cell.strip() for cell in cells]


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

"""Takes off what people write around a grid's rows: labels before them and remarks after."""

import re

_ROW_NAME = r"[A-J]|(?:r|row|line)\ ?[0-9]|第?\ ?[1-9一二三四五六七八九]\ ?行|行\ ?[1-9]"
_LABEL = re.compile(
    rf"""^(\s*+\|)?\s*+(?:
        "(?:{_ROW_NAME})"\s*[,;\t]
      | [(\[]?(?:{_ROW_NAME})(?:[.)\]]?\ *[|:=,;\t]|[.)\]]?\ |[)\]])
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^\s*[1-9]\.\s+(?=(?:[\s|]*+[0-9._*xX?-]){9}[\s|]*(?:$|[(\w]{2}\D))")
_BOLD = re.compile(r"(?<=\|) *\*\*(\w{1,5})\*\* *(?=\|)")
# In a candidate grid, "#" marks a cell and more cells follow.
_COMMENT = re.compile(r"(?: |\t(?!#[A-Z]))(?:#(?![1-9]{2,9}\s+(?:\||\W?[1-9]+\s))|//|<-).*")
_IN_BRACKETS = re.compile(r"^((?:[\s|,;]*+[0-9._*xX?-]){9,11}+[\s|]*+)[(\[].*")
# A remark starts with a word, which a dash, a bracket or a number may lead.
_WORDS = re.compile(
    r"""(?:[ ,;\t]|(?<=\|))(?:(?:-{1,2}\ |[-=]>|[*←→])\ *+|\d{2}\ |\d\.\d\ )?["'(\[]?
        (?![xX]+(?:[\s\d|,;.]|$))[^\W\d_].*""",
    re.VERBOSE,
)
_DECIMALS = r"\d\d?\.\d\d?(?:/\d\d?\.\d\d?)*"
# A whole number is told from further cells only by the wide gap after exactly nine.
_RATED = re.compile(
    rf"""((?:[\s|]*+[0-9._*xX?-]){{9,11}}(?:\ *\|)?)\s+{_DECIMALS}\s*
      | ((?:[\s|]*+[0-9._*xX?-]){{9}}(?:\ *\|)?)\ {{2,}}[1-9]\d{{1,4}}\s*
      | ((?:[\ "]*+[0-9._*xX?-]?[\ "]*+[,;\t]){{8,9}}[\ "]*+[0-9._*xX?-]?[\ "]*+)
        [,;\t]"?\d\d?\.[1-9]\d?"?\s*""",
    re.VERBOSE,
)
_MAX_TAGS = 20
_POST_TAG = re.compile(
    r"""\[/?(?:code|pre|tt|quote|spoiler|font|size)(?:[=:\ ][^\[\]]{0,60})?\]
      | </?(?:code|pre|tt)(?:\ [^<>]{0,60})?> | ```""",
    re.IGNORECASE | re.VERBOSE,
)

_NUMBERINGS = ("123456789", "012345678", "987654321")
_COLUMN_NUMBERS = re.compile(r".?123456789|.?012345678")


def without_label(text: str) -> str:
    """The row less its letter or name. A bare number is known for a label only by its grid."""
    if "**" in text:
        text = _BOLD.sub(r"\1", text)
    text = _LIST_NUMBER.sub("", _COMMENT.sub("", text))
    # A table keeps its outer border, which tells an empty cell from a margin.
    return _IN_BRACKETS.sub(r"\1", _LABEL.sub(r"\1", text))


def without_rating(text: str) -> str:
    rated = _RATED.fullmatch(text)
    return rated[rated.lastindex or 0] if rated else text


def between_tags(text: str) -> list[str]:
    """The line's pieces around a forum's tags, which may share a line with a grid's row."""
    return [piece for piece in _POST_TAG.split(text, _MAX_TAGS) if piece.strip()] or [text]


def without_words(text: str) -> str:
    return _WORDS.sub("", text, count=1)


def numbers_columns(cells: str) -> bool:
    return bool(_COLUMN_NUMBERS.fullmatch(cells.strip()))


def without_row_numbers(rows: list[str]) -> list[str]:
    """Nine rows less a column that counts them, on the left, on the right or on both sides."""
    if len(rows) != 9:
        return rows
    left = min(len(row) - len(row.lstrip()) for row in rows)
    if _counts_rows(rows, left) and max(map(len, rows)) - left > 9:
        rows = [row[left + 1 :] for row in rows]
    right = max(len(row.rstrip()) for row in rows) - 1
    if right >= 9 and _counts_rows(rows, right):
        rows = [row[:right] for row in rows]
    return rows


def _counts_rows(rows: list[str], column: int) -> bool:
    return "".join(row[column : column + 1] for row in rows) in _NUMBERINGS

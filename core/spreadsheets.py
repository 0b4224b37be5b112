"""CSV that a spreadsheet opens in any script, and in which no cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

# Without it, Excel reads the file in the system's own encoding.
BYTE_ORDER_MARK = "\ufeff"
# Also after a semicolon, tab or line break: some locales' spreadsheets start a new cell there.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')


def as_text(cell: str) -> str:
    """Puts an apostrophe wherever a formula could begin."""
    return _FORMULA.sub("'", cell)


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Strings are escaped, numbers stay numbers, and None is an empty cell."""
    yield BYTE_ORDER_MARK
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()

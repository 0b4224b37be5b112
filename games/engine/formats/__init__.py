"""Reads puzzles from files as people save them.

To add a form, write a module like `solo`, with a function that gives entries, and list it in
`lines.LINE_FORMS` if a puzzle takes one line, or in `reader.FILE_FORMS` if it takes the file.
It must know its form by a sign, and refuse by its line whatever it cannot read. Its regions and
cages go through `rules.with_shape`. The other modules guess at what has no sign, and come last.
"""

from games.engine.formats.entry import Entry
from games.engine.formats.reader import read_entries, read_text

__all__ = ["Entry", "read_entries", "read_text"]

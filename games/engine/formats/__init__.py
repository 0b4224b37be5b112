"""Reads puzzles from files as people save them. See docs/files.md."""

from games.engine.formats.entry import Entry
from games.engine.formats.reader import read_entries, read_text

__all__ = ["Entry", "read_entries", "read_text"]

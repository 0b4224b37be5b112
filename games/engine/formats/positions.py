"""Takes a position as one puzzle: its clues, then perhaps the progress, then its candidates."""

from collections.abc import Iterator

from games.engine.formats.entry import Entry
from games.engine.formats.shapes import Fields, with_shape

_FEWEST_GIVENS = 17


class PositionCollector:
    """Holds two entries back, since only what follows them shows that the second is progress."""

    def __init__(self) -> None:
        self.held: list[Entry] = []

    def add(self, entry: Entry) -> Iterator[Entry]:
        held = self.held
        is_candidates = entry.is_candidates
        if held and (is_candidates or entry.is_full) and _follows_from(entry, held[-1]):
            is_progress = len(held) == 2 and _follows_from(held[1], held[0])
            if is_progress and (is_candidates or held[1].puzzle != held[0].puzzle):
                held.pop()
            if is_candidates:
                return
        elif held and held[-1].is_candidates and _follows_from(held[-1], entry):
            held.pop()  # Some programs print the clues under the candidates.
        held.append(entry)
        if len(held) > 2:
            yield held.pop(0)

    def amend_last(self, fields: Fields) -> bool:
        """Gives the last puzzle a rule that is written under it. False if there is none."""
        if not self.held or self.held[-1].is_named:
            return False
        self.held[-1] = with_shape(self.held[-1], fields)
        return True

    def flush(self) -> Iterator[Entry]:
        while self.held:
            yield self.held.pop(0)


def _follows_from(later: Entry, earlier: Entry) -> bool:
    """A nearly empty grid is part of many puzzles, so nothing follows from it."""
    givens = len((earlier.puzzle or "").replace("0", ""))
    return (
        givens >= _FEWEST_GIVENS and later.geometry == earlier.geometry and later.extends(earlier)
    )

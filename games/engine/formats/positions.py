"""Takes a position as one puzzle: its clues, then perhaps the progress, then its candidates."""

from collections.abc import Iterator

from games.engine.formats.entry import Entry
from games.engine.formats.shapes import Rule, with_shape

_FEWEST_GIVENS = 17


class PositionCollector:
    """Holds two entries back, since only what follows them shows that the second is progress."""

    def __init__(self) -> None:
        self.held: list[Entry] = []
        self.rules: dict[int, list[Rule]] = {}  # by the line of their puzzle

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
            yield self._release()

    def amend_last(self, rules: list[Rule]) -> bool:
        """Gives the last puzzle rules that are written apart from it. False if there is none."""
        last = next((entry for entry in reversed(self.held) if not entry.is_full), None)
        if last is None or last.is_named:
            return False
        self.rules.setdefault(last.line, []).extend(rules)
        return True

    def flush(self) -> Iterator[Entry]:
        while self.held:
            yield self._release()

    def _release(self) -> Entry:
        entry = self.held.pop(0)
        return with_shape(entry, self.rules.pop(entry.line, []))


def _follows_from(later: Entry, earlier: Entry) -> bool:
    """A nearly empty grid is part of many puzzles, so nothing follows from it."""
    givens = len((earlier.puzzle or "").replace("0", ""))
    return (
        givens >= _FEWEST_GIVENS and later.geometry == earlier.geometry and later.extends(earlier)
    )

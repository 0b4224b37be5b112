"""Puts the engine's hint into three stages: where to look, why, and the move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product

from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.geometry import Geometry
from games.engine.grid import BLANK
from games.engine.hint import Deduction, Hint, MissingNote, Reveal, WrongDigit, find_hint
from games.engine.techniques.masks import masks_of, members
from games.engine.techniques.step import Candidate
from games.learn.marking import Drawing, Mark, drawing_from_digits, drawing_of
from games.learn.names import cell_name, step_title, technique_name, unit_name
from games.learn.words import explain
from solves.board import ALL_NOTES, NOTE_BITS, Board, Change, Position, notes_in


@dataclass(frozen=True)
class Stage:
    text: str
    area: Iterable[int] = ()
    cells: Iterable[int] = ()
    targets: Iterable[int] = ()


@dataclass(frozen=True)
class Pattern:
    """The evidence of the engine's `Step`, for programs that draw or check it."""

    cells: tuple[int, ...]
    digits: tuple[int, ...]
    units: tuple[int, ...]
    chain: tuple[tuple[Candidate, ...], ...]
    colours: tuple[tuple[int, ...], ...]
    variant: str
    cages: tuple[int, ...] = ()


@dataclass(frozen=True)
class StagedStep:
    kind: str
    title: str
    stages: list[Stage]
    changes: list[Change]
    technique: str | None = None
    learn_url: str | None = None
    # The candidates that the reasoning speaks of, which the player may not have noted.
    candidates: list[Change] = field(default_factory=list)
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()
    pattern: Pattern | None = None
    drawing: Drawing | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class StagedHint(StagedStep):
    # The steps that it depends on, which the player's notes show as made already.
    rests_on: list[StagedStep] = field(default_factory=list)


def hint_for(board: Board, answer: str, geometry: Geometry) -> StagedHint:
    """For a board that is not solved, and that was reached by replaying its log."""
    hint = find_hint(str(board), board.notes, answer, lost_notes(board, geometry).by_hand, geometry)
    return stage_hint(hint, board, geometry)


def staged_step(deduction: Deduction, grid: str, geometry: Geometry) -> StagedStep:
    """A step apart from any player's notes. `HintStepSerializer` gives its JSON.

    With the `grid` that it stands on, a single's drawing marks the digits that force it.
    """
    return _deduction(deduction, Board(grid or BLANK * len(deduction.candidates)), geometry)


def stage_hint(hint: Hint, board: Board, geometry: Geometry) -> StagedHint:
    if isinstance(hint, Deduction):
        # The player's notes have no part in the earlier steps, which stand on the digits alone.
        rests_on = [staged_step(earlier, str(board), geometry) for earlier in hint.rests_on]
        return StagedHint(**vars(_deduction(hint, board, geometry)), rests_on=rests_on)
    cell, digit = hint.cell, hint.digit
    region = masks_of(geometry).units_at[cell][2]
    words = {"box": unit_name(region, geometry), "cell": cell_name(cell, geometry), "digit": digit}
    changes: list[Change]
    drawing = None
    match hint:
        case WrongDigit():
            kind, title, changes = "wrong_digit", _("A mistake"), _erase(board, cell, geometry)
            where = _("One of your digits in %(box)s is wrong.")
            why = _("The %(digit)d in %(cell)s does not belong there.")
            move = _("Erase the %(digit)d in %(cell)s.")
            if any("notes" in change for change in changes):
                move = _("Erase the %(digit)d in %(cell)s. The notes that it cleared come back.")
        case MissingNote():
            kind, title = "missing_note", _("A missing note")
            changes = [{"cell": cell, "notes": sorted({*board.notes[cell], digit})}]
            where = _("Check your notes in %(box)s.")
            why = _("The right digit is missing from your notes in %(cell)s.")
            move = _("Add %(digit)d to the notes in %(cell)s.")
        case Reveal():
            kind, title = "reveal", technique_name("trial")
            changes = _place(board, cell, digit, geometry)
            drawing = Drawing([Mark("placed", cell, digit)], links=[], legend=[])
            where = _("Look at %(box)s.")
            why = _("No lesson helps here. In %(cell)s, try each digit that fits, one at a time.")
            move = _("Put %(digit)d in %(cell)s.")
    stages = [
        Stage(where % words, area=geometry.units[region]),
        Stage(why % words, cells=[cell]),
        Stage(move % words, targets=[cell]),
    ]
    return StagedHint(kind, title, stages, changes, drawing=drawing)


def _deduction(hint: Deduction, board: Board, geometry: Geometry) -> StagedStep:
    step, words = hint.step, explain(hint.step, geometry)
    targets = sorted({cell for cell, _digit in step.placements + step.eliminations})
    if step.placements:
        changes = _place(board, *step.placements[0], geometry)
    else:
        changes = _eliminate(board, hint, targets)
    seen_from_digits = step.technique.endswith("_single") and not hint.rests_on
    shown = [] if seen_from_digits else sorted({*step.cells, *targets, *words.area})
    if seen_from_digits:
        drawing = drawing_from_digits(step, str(board), geometry)
    else:
        drawing = drawing_of(step, hint.candidates, geometry)
    return StagedStep(
        kind="step",
        title=step_title(step.technique),
        stages=[
            Stage(words.where, area=words.area),
            Stage(words.why, area=words.area, cells=step.cells),
            Stage(words.move, cells=step.cells, targets=targets),
        ],
        changes=changes,
        technique=step.technique,
        learn_url=reverse("technique", args=[step.technique]),
        candidates=[
            {"cell": cell, "notes": list(hint.candidates[cell])}
            for cell in shown
            if hint.candidates[cell]
        ],
        placements=step.placements,
        eliminations=step.eliminations,
        pattern=Pattern(
            step.cells, step.digits, step.units, step.chain, step.colours, step.variant, step.cages
        ),
        drawing=drawing,
    )


def _eliminate(board: Board, hint: Deduction, targets: list[int]) -> list[Change]:
    """A cell that would be left without notes gets its candidates, to show the step as made."""
    notes = board.notes
    changes: list[Change] = []
    for cell in targets:
        gone = {digit for target, digit in hint.step.eliminations if target == cell}
        left = sorted({*notes[cell]} - gone or {*hint.candidates[cell]} - gone)
        if left != notes[cell]:
            changes.append({"cell": cell, "notes": left})
    return changes


def _place(board: Board, cell: int, digit: int, geometry: Geometry) -> list[Change]:
    """Also clears the digit from its peers' notes, as the keypad does."""
    notes = board.notes
    cleared: list[Change] = [
        {"cell": peer, "notes": [note for note in notes[peer] if note != digit]}
        for peer in geometry.peers[cell]
        if digit in notes[peer]
    ]
    return [{"cell": cell, "digit": digit, "notes": []}, *cleared]


def _erase(board: Board, erased: int, geometry: Geometry) -> list[Change]:
    """Also brings back the notes that the digit cleared."""
    notes = board.notes
    changes: dict[int, Change] = {erased: {"cell": erased, "digit": 0}}
    lost = lost_notes(board, geometry)
    never_written = kept_from_full_notes(board, erased, geometry) - lost.by_hand
    for cell, digit in sorted({*lost.freed_by_erasing(str(board), erased), *never_written}):
        notes[cell] = sorted({*notes[cell], digit})
        changes.setdefault(cell, {"cell": cell})["notes"] = notes[cell]
    return list(changes.values())


@dataclass(frozen=True)
class LostNotes:
    geometry: Geometry
    by_hand: set[Candidate] = field(default_factory=set)
    # Each with the cell whose digit cleared it.
    cleared: dict[Candidate, int] = field(default_factory=dict)

    def freed_by_erasing(self, grid: str, erased: int) -> Iterator[Candidate]:
        """The notes that this cell's digit cleared or kept out, unless another digit does too."""
        after = f"{grid[:erased]}{BLANK}{grid[erased + 1 :]}"
        for (cell, digit), clearer in self.cleared.items():
            kept_out = grid[erased] == str(digit) and erased in self.geometry.peers[cell]
            is_free = _clearer(after, cell, digit, self.geometry) is None
            if is_free and (kept_out or erased in (cell, clearer)):
                yield cell, digit


def lost_notes(board: Board, geometry: Geometry) -> LostNotes:
    """Walks back from the present, since only the last time that a note went says why it is gone.

    What an undo or a restart took away is not on the board's path, so it was never noted.
    """
    lost = LostNotes(geometry=geometry)
    path = without_slips(board.path())
    unexplained = ~path[-1][1]
    for (grid, notes), (grid_before, earlier) in pairwise(reversed(path)):
        gone = earlier & ~notes
        while gone:
            cell = (gone.bit_length() - 1) // NOTE_BITS
            in_cell = ALL_NOTES << NOTE_BITS * cell
            for digit in notes_in(gone & unexplained, cell):
                if (clearer := _clearer(grid, cell, digit, geometry)) is not None:
                    lost.cleared[cell, digit] = clearer
                elif notes & in_cell:
                    lost.by_hand.add((cell, digit))
            # A cell whose notes are wiped starts afresh.
            is_wiped = not notes & in_cell and not places_digit(grid_before, grid)
            unexplained &= ~(in_cell if is_wiped else gone & in_cell)
            gone &= ~in_cell
    for cell, digits in enumerate(board.eliminated):
        for digit in digits:
            lost.by_hand.add((cell, digit))
            lost.cleared.pop((cell, digit), None)
    return lost


def places_digit(before: str, after: str) -> bool:
    return before != after and any(
        new not in (old, BLANK) for old, new in zip(before, after, strict=True)
    )


def without_slips(path: list[Position]) -> list[Position]:
    """A note that the next move takes back was a slip, and counts as never written.

    `static/js/play/notes.js` holds the page's twin of this rule.
    """
    kept = path[:1]
    for position in path[1:]:
        if len(kept) > 1 and _is_slip(kept[-2], kept[-1], position):
            kept.pop()
        if position != kept[-1]:
            kept.append(position)
    return kept


def _is_slip(before: Position, during: Position, after: Position) -> bool:
    written = before[1] ^ during[1]
    if not before[0] == during[0] == after[0] or written & (before[1] | after[1]):
        return False
    # Filling in the candidates writes several digits, and a tap only one.
    return len({bit % NOTE_BITS for bit in members(written)}) == 1


def kept_from_full_notes(board: Board, erased: int, geometry: Geometry) -> set[Candidate]:
    """The candidates that this cell's digit blocks, if every cell that can have notes has some.

    They are missing from notes that were filled in while the digit stood.
    """
    grid = str(board)
    before = _candidates(grid, geometry)
    if not before or not all(board.notes[cell] for cell, _digit in before):
        return set()
    return _candidates(f"{grid[:erased]}{BLANK}{grid[erased + 1 :]}", geometry) - before


def _candidates(grid: str, geometry: Geometry) -> set[Candidate]:
    blanks = (cell for cell, digit in enumerate(grid) if digit == BLANK)
    pairs = product(blanks, range(1, geometry.size + 1))
    return {pair for pair in pairs if _clearer(grid, *pair, geometry) is None}


def _clearer(grid: str, cell: int, digit: int, geometry: Geometry) -> int | None:
    """The cell whose digit leaves no room for this note: its own, or a peer."""
    if grid[cell] != BLANK:
        return cell
    return next((peer for peer in geometry.peers[cell] if grid[peer] == str(digit)), None)

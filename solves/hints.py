"""Puts the engine's hint into three stages: where to look, why, and the move."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.grid import BOXES, PEERS, UNITS
from games.engine.hint import Deduction, Hint, MissingNote, Reveal, WrongDigit
from games.learn.words import cell_name, explain, technique_name, unit_name
from solves.board import Board, Change


@dataclass(frozen=True)
class Stage:
    text: str
    area: Iterable[int] = ()
    cells: Iterable[int] = ()
    targets: Iterable[int] = ()


@dataclass(frozen=True)
class StagedHint:
    kind: str
    title: str
    stages: list[Stage]
    changes: list[Change]
    technique: str | None = None
    learn_url: str | None = None
    # The candidates that the reasoning speaks of, which the player may not have noted.
    candidates: list[Change] = field(default_factory=list)


def stage_hint(hint: Hint, board: Board) -> StagedHint:
    if isinstance(hint, Deduction):
        return _deduction(hint, board)
    cell, digit = hint.cell, hint.digit
    box = next(box for box in BOXES if cell in box)
    words = {"box": unit_name(UNITS.index(box)), "cell": cell_name(cell), "digit": digit}
    changes: list[Change]
    match hint:
        case WrongDigit():
            kind, title, changes = "wrong_digit", _("A mistake"), [{"cell": cell, "digit": 0}]
            where = _("One of your digits in %(box)s is wrong.")
            why = _("The %(digit)d in %(cell)s does not belong there. Later steps would go wrong.")
            move = _("Erase the %(digit)d in %(cell)s.")
        case MissingNote():
            kind, title = "missing_note", _("A missing note")
            changes = [{"cell": cell, "notes": sorted({*board.notes[cell], digit})}]
            where = _("Check your notes in %(box)s.")
            why = _("The notes in %(cell)s leave out the digit that belongs there.")
            move = _("Add %(digit)d to the notes in %(cell)s.")
        case Reveal():
            kind, title, changes = "reveal", technique_name("trial"), _place(board, cell, digit)
            where = _("Look at %(box)s.")
            why = _("No named technique helps here. Try each candidate of %(cell)s in turn.")
            move = _("Put %(digit)d in %(cell)s.")
    stages = [
        Stage(where % words, area=box),
        Stage(why % words, cells=[cell]),
        Stage(move % words, targets=[cell]),
    ]
    return StagedHint(kind, title, stages, changes)


def _deduction(hint: Deduction, board: Board) -> StagedHint:
    step, words = hint.step, explain(hint.step)
    targets = sorted({cell for cell, _digit in step.placements or step.eliminations})
    changes: list[Change]
    if step.placements:
        changes = _place(board, *step.placements[0])
    else:
        changes = [
            {
                "cell": cell,
                "notes": [n for n in hint.candidates[cell] if (cell, n) not in step.eliminations],
            }
            for cell in targets
        ]
    shown = (
        [] if step.technique.endswith("_single") else sorted({*step.cells, *targets, *words.area})
    )
    return StagedHint(
        kind="step",
        title=technique_name(step.technique),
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
            if not board.digits[cell]
        ],
    )


def _place(board: Board, cell: int, digit: int) -> list[Change]:
    """Also clears the digit from its peers' notes, as the keypad does."""
    cleared: list[Change] = [
        {"cell": peer, "notes": [note for note in board.notes[peer] if note != digit]}
        for peer in sorted(PEERS[cell])
        if digit in board.notes[peer]
    ]
    return [{"cell": cell, "digit": digit, "notes": []}, *cleared]

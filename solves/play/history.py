"""The grids that an open attempt's undo and redo can reach, so that no save replays the log.

They are numbered from 0, the puzzle. The newest few are on the attempt's own row, which a save
writes anyway, and the older ones fill `HistoryPage` rows. All of it follows from the log: an
attempt that has none, such as one from an earlier release, gets it at its first undo or redo.
"""

from dataclasses import dataclass
from typing import TypedDict

from django.db import transaction

from accounts.models import Player
from solves.board import Board, Move, position_after
from solves.logs import move_log
from solves.models import Attempt, HistoryPage
from solves.play.access import own_attempt

PAGE_GRIDS = 16
PAGES_AT_A_TIME = 300  # Older SQLite takes 999 values in a statement.


class History(TypedDict):
    """What `Attempt.history` holds."""

    revision: int  # the one that it describes
    at: int  # the grid that is on the board
    last: int  # the last grid that redo can reach
    newest: str  # the grids of the last page, with spaces between them


@dataclass
class _Walk:
    """A batch's net effect: `added` follows grid number `kept`, and replaces all later ones."""

    at: int
    kept: int
    added: list[Move]


def prepare_history(player: Player, attempt_id: int, moves: list[Move]) -> None:
    """Call it before taking the write lock. It replays the log if the moves will need that."""
    if not _reaches_back(moves):
        return
    attempt = own_attempt(player, attempt_id)
    if not attempt.is_open or _current(attempt):
        return
    board = Board(attempt.game.puzzle, move_log(attempt))
    with transaction.atomic():
        locked = own_attempt(player, attempt_id, lock=True)
        if locked.is_open and locked.revision == attempt.revision:
            locked.history = _history_of(locked, board)
            locked.save(update_fields=["history"])


def make_moves(attempt: Attempt, moves: list[Move]) -> None:
    """Takes the locked attempt to its next revision, which the caller saves."""
    history = _current(attempt)
    if history is None and _reaches_back(moves):
        # Only for a caller that did not prepare, or whose attempt changed while it did.
        history = _history_of(attempt, Board(attempt.game.puzzle, move_log(attempt)))
    attempt.revision += 1
    if history is None:
        attempt.board = _grids_after(attempt, attempt.board, moves)[-1]
        return
    walk = _walk(history, moves)
    if walk.added:
        number, place = divmod(walk.kept, PAGE_GRIDS)
        grids = _page(attempt, history, number)[: place + 1]
        grids += _grids_after(attempt, grids[-1], walk.added)
        history["last"] = walk.kept + len(walk.added)
        history["newest"] = _store(attempt, number, grids)
    number, place = divmod(walk.at, PAGE_GRIDS)
    attempt.board = _page(attempt, history, number)[place]
    history["at"], history["revision"] = walk.at, attempt.revision
    attempt.history = history


def drop_history(attempt: Attempt) -> None:
    """For a locked attempt that is ending, which the caller saves."""
    if attempt.history is not None and attempt.change_count >= PAGE_GRIDS:
        HistoryPage.objects.filter(attempt=attempt).delete()
    attempt.history = None


def _reaches_back(moves: list[Move]) -> bool:
    return any("undo" in move or "redo" in move for move in moves)


def _current(attempt: Attempt) -> History | None:
    if not attempt.revision:
        return {"revision": 0, "at": 0, "last": 0, "newest": attempt.game.puzzle}
    history: History | None = attempt.history
    return history if history and history["revision"] == attempt.revision else None


def _history_of(attempt: Attempt, board: Board) -> History:
    grids = [grid for grid, _notes in board.positions]
    newest = _store(attempt, 0, grids)
    return {"revision": attempt.revision, "at": board.at, "last": len(grids) - 1, "newest": newest}


def _walk(history: History, moves: list[Move]) -> _Walk:
    """Only counts, so that a batch reads two pages at most, however it goes to and fro."""
    walk = _Walk(history["at"], history["last"], [])
    for move in moves:
        if "undo" in move:
            walk.at = max(walk.at - 1, 0)
        elif "redo" in move:
            walk.at = min(walk.at + 1, walk.kept + len(walk.added))
        else:
            walk.kept = min(walk.kept, walk.at)
            walk.added[walk.at - walk.kept :] = [move]
            walk.at += 1
    return walk


def _grids_after(attempt: Attempt, grid: str, moves: list[Move]) -> list[str]:
    puzzle, grids = attempt.game.puzzle, []
    for move in moves:
        grid, _notes = position_after((grid, 0), move, puzzle)
        grids.append(grid)
    return grids


def _page(attempt: Attempt, history: History, number: int) -> list[str]:
    if number == history["last"] // PAGE_GRIDS:
        return history["newest"].split()
    return HistoryPage.objects.get(attempt=attempt, number=number).grids.split()


def _store(attempt: Attempt, first_number: int, grids: list[str]) -> str:
    """Writes the grids as pages from that number on, but for the last page, which it returns."""
    *full, newest = (
        " ".join(grids[at : at + PAGE_GRIDS]) for at in range(0, len(grids), PAGE_GRIDS)
    )
    if full:
        HistoryPage.objects.bulk_create(
            [
                HistoryPage(attempt=attempt, number=number, grids=page)
                for number, page in enumerate(full, first_number)
            ],
            batch_size=PAGES_AT_A_TIME,
            update_conflicts=True,
            unique_fields=["attempt", "number"],
            update_fields=["grids"],
        )
    return newest

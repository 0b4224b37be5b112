"""Giving up, and the steps of a finish. `services.finish` puts those in order."""

from datetime import datetime
from typing import cast

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import Invalid
from games.models import Game
from solves.logs import compact
from solves.models import Attempt, HeldReason, ModerationStatus, Source, Status, Unranked
from solves.moves import LARGEST_SIZE, NewBatch, TooManyMoves
from solves.ownership import spoil_open_attempts
from solves.play.access import own_attempt
from solves.play.clock import arrival, device_time, read_clock
from solves.play.history import drop_history
from solves.play.save import append, require_playing
from solves.refusals import AttemptOver, WrongBoard
from solves.signals import contest_attempt_ended, solve_recorded


@transaction.atomic
def give_up(player: Player, attempt_id: int, finished_t: int | None = None) -> Attempt:
    attempt = own_attempt(player, attempt_id, lock=True)
    if attempt.status == Status.SOLVED:
        raise AttemptOver(attempt)
    if attempt.is_open:
        now = timezone.now()
        attempt.held_reason = ""
        _close(attempt, Status.GIVEN_UP, device_time(attempt.clock(now), finished_t), now)
    return attempt


def least_ms_for(game: Game) -> int:
    """A small grid needs less for each blank: its keys are few, near, and soon chosen."""
    per_blank: int = settings.SUDOKU_MIN_MS_PER_CELL
    return per_blank * game.blanks * game.size // LARGEST_SIZE


def require_answer(attempt: Attempt, board: str) -> None:
    if attempt.answer_withheld:
        # Or whoever has given up could go on asking whether a board is right.
        require_playing(attempt)
    if board != attempt.game.answer:
        _check_fit(board, attempt.game)
        raise WrongBoard


def note_arrival(attempt: Attempt, batch: NewBatch | None, now: datetime) -> int:
    """Logs the last moves, and gives the clock when the right board first arrived."""
    if batch:
        try:
            append(attempt, batch)
        except TooManyMoves:
            attempt.unrank(Unranked.TOO_MANY_MOVES)
    if attempt.completed_ms is None:
        attempt.completed_ms = read_clock(attempt, now)
        # Moves that come after the clock has stopped cannot vouch for the time.
        is_logged = attempt.board == attempt.game.answer
        attempt.held_reason = "" if is_logged else HeldReason.MOVES_DIFFER
    return attempt.completed_ms


def _check_fit(board: str, game: Game) -> None:
    too_high = "123456789"[game.size :]
    if len(board) != len(game.answer) or any(digit in board for digit in too_high):
        reason = _("Must be %(count)d digits from 1 to %(size)d.")
        raise Invalid("board", reason, count=len(game.answer), size=game.size)


def record_solve(attempt: Attempt, elapsed_ms: int, now: datetime) -> None:
    if attempt.held_reason:
        attempt.review = ModerationStatus.HELD
    attempt.board = attempt.game.answer
    arrived_at = arrival(cast("int", attempt.completed_ms), attempt.clock_ms, attempt.clock_at)
    _close(attempt, Status.SOLVED, elapsed_ms, min(arrived_at, now))
    solve_recorded.send(Attempt, attempt=attempt)


def _close(attempt: Attempt, status: Status, elapsed_ms: int, end: datetime) -> None:
    drop_history(attempt)
    compact(attempt)
    attempt.status, attempt.left_ms, attempt.discarded = status, None, False
    attempt.clock_ms = attempt.reported_ms = elapsed_ms
    attempt.clock_at = attempt.active_at = attempt.finished_at = end
    attempt.save()
    spoil_open_attempts(attempt)
    if attempt.source == Source.CONTEST:
        transaction.on_commit(
            lambda: contest_attempt_ended.send(Attempt, attempt=attempt), robust=True
        )

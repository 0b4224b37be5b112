"""Stores a game that was played offline. The device's word is taken, since nothing is ranked."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.gate import take_turn
from core.refusals import NotFound, Refusal
from games.models import Game
from solves.board import Board
from solves.models import MILLISECOND, Attempt, Batch, Seen, Source, Status, Ticket, Unranked
from solves.moves import NewBatch, read_log
from solves.play.adopt import spoil_open_attempts
from solves.play.help import MAX_HELP_TIMES
from solves.refusals import WrongBoard
from solves.signals import solve_recorded

MAX_DAYS = 365
MAX_MS = MAX_DAYS * 24 * 60 * 60 * 1000


class UnknownTicket(NotFound):
    code = "unknown_ticket"
    detail = _("This offline game was not given to you. Log in as the player who played it.")


class TicketUsed(Refusal):
    status = 409
    code = "ticket_used"
    detail = _("Another play of this offline game is in your history already.")


class MovesDiffer(Refusal):
    code = "moves_differ"
    detail = _("The moves of this offline game do not lead to its board.")


class AbsurdTime(Refusal):
    code = "absurd_time"
    detail = _("The time of an offline solve must be above zero, and no game takes over a year.")


@dataclass(frozen=True)
class OfflinePlay:
    """What the device says. Its `moves` are unchecked until the game's size is known."""

    ticket: str
    key: str
    status: str
    board: str
    moves: Any
    started_at: datetime
    elapsed_ms: int
    finished_at: datetime | None = None
    helped: bool = False
    help_ms: Sequence[int] = ()


def receive(player: Player, play: OfflinePlay) -> tuple[Attempt, bool]:
    """The attempt, and whether this call stored it. Call this outside any transaction."""
    take_turn()
    ticket = _own_ticket(player, play)
    if ticket.attempt:
        return ticket.attempt, False
    # Before the lock, so that replaying a long log holds nobody up.
    log = read_log(play.key, play.moves, ticket.game.size)
    board = _checked_board(ticket.game, play, log)
    with transaction.atomic():
        player.lock()
        ticket = _own_ticket(player, play)
        if ticket.attempt:
            return ticket.attempt, False
        attempt = _store(player, ticket, play, log, board)
        Ticket.objects.filter(pk=ticket.pk).update(attempt=attempt, key=play.key)
        spoil_open_attempts(attempt)
        if attempt.status == Status.SOLVED:
            solve_recorded.send(Attempt, attempt=attempt)
    return attempt, True


def _own_ticket(player: Player, play: OfflinePlay) -> Ticket:
    own = Ticket.objects.filter(player=player, token=play.ticket)
    ticket = own.select_related("game", "attempt__game").first()
    if ticket is None:
        raise UnknownTicket
    if ticket.attempt and ticket.key != play.key:
        raise TicketUsed
    return ticket


def _checked_board(game: Game, play: OfflinePlay, log: NewBatch) -> str:
    solved = play.status == Status.SOLVED
    if not (1 if solved else 0) <= play.elapsed_ms <= MAX_MS:
        raise AbsurdTime
    if solved and play.board != game.answer:
        raise WrongBoard
    if not log.moves:
        # A log that is too long is left out, and the game is kept without it.
        return game.answer if solved else game.puzzle
    log.check_givens(game.puzzle)
    if str(Board(game.puzzle, log.moves)) != play.board:
        raise MovesDiffer
    return play.board


def _moments(ticket: Ticket, play: OfflinePlay) -> tuple[datetime, datetime]:
    """The start and the end, kept between the ticket and now: a device's date may be wrong."""
    now, length = timezone.now(), play.elapsed_ms * MILLISECOND
    start = min(max(play.started_at, ticket.issued_at), now)
    end = min(max(play.finished_at or start, start + length), now)
    return min(start, max(end - length, ticket.issued_at)), end


def _store(player: Player, ticket: Ticket, play: OfflinePlay, log: NewBatch, board: str) -> Attempt:
    game = ticket.game
    start, end = _moments(ticket, play)
    seen, unseen = Seen.objects.get_or_create(player=player, game=game, defaults={"at": start})
    over = Attempt.objects.over().filter(player=player, game=game)
    if not game.played:
        Game.objects.filter(pk=game.pk).update(played=True)
    attempt = Attempt.objects.create(
        player=player,
        game=game,
        level_id=game.level_id,
        variant=game.variant,
        source=Source.OFFLINE,
        day=timezone.localdate(start),
        status=play.status,
        unranked_reason=Unranked.OFFLINE,
        second_go=not unseen and (seen.with_answer or over.exists()),
        helped=play.helped or bool(play.help_ms),
        help_ms=sorted(min(ms, play.elapsed_ms) for ms in play.help_ms)[:MAX_HELP_TIMES],
        board=board,
        revision=1 if log.moves else 0,
        change_count=log.change_count,
        clock_ms=play.elapsed_ms,
        reported_ms=play.elapsed_ms,
        started_at=start,
        clock_at=end,
        active_at=end,
        finished_at=end,
    )
    if log.moves:
        Batch.objects.create(attempt=attempt, revision=1, key=log.key, moves=log.moves)
    return attempt

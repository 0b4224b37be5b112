"""The games that a device keeps for when it has no network, and their way back.

They come with their answers, so nothing is ranked and the device's word is taken.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from time import monotonic
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.gate import take_turn
from core.refusals import NotFound, Refusal
from games.models import Game, LevelName, Variant
from games.stock import grow_offline_pool, offline_pool
from games.variants import levels_of
from solves.board import Board
from solves.logs import store_whole_log
from solves.models import MILLISECOND, Attempt, Seen, Source, Status, Ticket, Unranked
from solves.moves import NewBatch, read_log
from solves.ownership import spoil_open_attempts
from solves.play.help import MAX_HELP_TIMES
from solves.refusals import WrongBoard
from solves.signals import solve_recorded

GAMES_OF_A_KIND = 5
MAX_HELD = 900  # Older SQLite takes 999 values in a statement.
# After this long a call makes no more games of the other variants, and the device asks again.
MAKING_SECONDS = 2.0

Kind = tuple[str, str]  # a level and a variant

MAX_DAYS = 365
MAX_MS = MAX_DAYS * 24 * 60 * 60 * 1000


@dataclass(frozen=True)
class TopUp:
    tickets: list[Ticket]
    spent: list[str]
    complete: bool


def top_up(player: Player, held: Collection[str]) -> TopUp:
    """`held` is the device's unstarted tickets. Call this outside any transaction."""
    unused = Ticket.objects.filter(player=player, token__in=held, attempt=None)
    kept = list(unused.select_related("game"))
    have = Counter((ticket.game.level_id, ticket.game.variant) for ticket in kept)
    lacking = Counter(dict.fromkeys(kinds_to_stock(player), GAMES_OF_A_KIND)) - have
    deadline = monotonic() + MAKING_SECONDS
    tickets: list[Ticket] = []
    complete = True
    for kind, count in lacking.items():
        new: list[Ticket] = []
        while True:
            take_turn()
            new += _issue_fresh(player, kind, count - len(new))
            if len(new) == count:
                break
            if kind[1] != Variant.CLASSIC and monotonic() > deadline:
                complete = False
                break
            # One at a time, since other players' calls may be filling the same pool.
            if not grow_offline_pool(*kind):
                new += _issue_repeats(player, kind, count - len(new), but=[*kept, *new])
                break
        tickets += new
    good = {ticket.token for ticket in kept}
    return TopUp(tickets, [token for token in dict.fromkeys(held) if token not in good], complete)


def kinds_to_stock(player: Player) -> list[Kind]:
    """Every classic level, then each other kind that the player has played."""
    others = Attempt.objects.filter(player=player).exclude(variant=Variant.CLASSIC)
    played = others.values_list("level", "variant").distinct().order_by("variant", "level")
    classic = [(level, Variant.CLASSIC.value) for level in LevelName.values]
    return classic + [(level, variant) for level, variant in played if level in levels_of(variant)]


@transaction.atomic
def _issue_fresh(player: Player, kind: Kind, count: int) -> list[Ticket]:
    """The lock keeps two devices that ask at once from getting the same game."""
    player.lock()
    given = Ticket.objects.filter(player=player, game=OuterRef("pk"))
    seen = Seen.objects.filter(player=player, game=OuterRef("pk"))
    games = offline_pool(*kind).filter(~Exists(given), ~Exists(seen)).order_by("pk")
    return Ticket.objects.bulk_create(Ticket(player=player, game=game) for game in games[:count])


@transaction.atomic
def _issue_repeats(player: Player, kind: Kind, count: int, *, but: list[Ticket]) -> list[Ticket]:
    """For one who has had the whole pool: unplayed games first, then those given longest ago."""
    player.lock()
    given = Ticket.objects.filter(player=player, game=OuterRef("pk")).order_by("-pk")
    games = (
        offline_pool(*kind)
        .exclude(pk__in=[ticket.game_id for ticket in but])
        .alias(
            seen=Exists(Seen.objects.filter(player=player, game=OuterRef("pk"))),
            last_given=Subquery(given.values("pk")[:1]),
        )
        .order_by("seen", F("last_given").asc(nulls_first=True))
    )
    return Ticket.objects.bulk_create(Ticket(player=player, game=game) for game in games[:count])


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
        store_whole_log(attempt, log.key, log.moves)
    return attempt

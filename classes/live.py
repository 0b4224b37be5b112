"""What each pupil is doing now, for their teacher, and a pupil's board."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from clubs.access import pupils_of
from clubs.models import Club, Membership
from core.refusals import NotFound
from game_collections.printing import mark_printed
from games.dailies import start_of
from games.lookup import refuse_until_contest_ends
from games.variants import kind_label
from solves.models import DISCARDED, MILLISECOND, Attempt, Seen, Source, Status, Unranked
from solves.play.contest import close_overdue

STUCK_AFTER = timedelta(seconds=90)
STUCK_WRONG_DIGITS = 3
AWAY_AFTER = timedelta(minutes=30)


class Doing(models.TextChoices):
    """In the order of the list."""

    STUCK = "stuck", _("May be stuck")
    PLAYING = "playing", _("Playing")
    PAUSED = "paused", _("Paused")
    AWAY = "away", _("Left the game")
    GIVEN_UP = "given_up", _("Given up")
    OUT_OF_TIME = "out_of_time", _("Out of time")
    SOLVED = "solved", _("Solved")
    NOT_STARTED = "not_started", _("Not started")


_PLACES = {doing: place for place, doing in enumerate(Doing.values)}


class NoBoard(NotFound):
    code = "no_board"
    detail = _("This pupil has not played today.")


@dataclass
class Line:
    """One pupil, with the game that they touched last."""

    id: int
    name: str
    doing: str = Doing.NOT_STARTED
    kind: str = ""
    filled: int = 0
    blanks: int = 0
    wrong: int | None = 0
    hints: int = 0
    idle_ms: int | None = None
    solved_today: int = 0


def _current(players: list[int]) -> QuerySet[Attempt]:
    """Those that are open or ended today, the latest last. Each half seeks in one index."""
    midnight = start_of(timezone.localdate())
    is_open = Q(player__in=players, finished_at=None)
    current = Attempt.objects.filter(is_open | Q(player__in=players, finished_at__gte=midnight))
    return current.exclude(DISCARDED).order_by("active_at")


def lines_of(club: Club) -> list[Line]:
    """Whoever seems stuck comes first, and of those whoever has waited longest."""
    pupils = pupils_of(club).values_list("player", "pk", "player__pupil_name")
    lines = {player: Line(pk, name) for player, pk, name in pupils}
    # Plain tuples, since a teacher's page asks every two seconds.
    attempts = _current(list(lines)).values_list(
        *("player", "status", "board", "help_ms", "left_ms", "active_at", "variant", "level"),
        *("source", "finished_at", "unranked_reason"),
        *("game__puzzle", "game__answer", "game__closed_until"),
        named=True,
    )
    latest, now, label = {}, timezone.now(), cache(kind_label)
    for attempt in attempts:
        latest[attempt.player] = attempt
        lines[attempt.player].solved_today += attempt.status == Status.SOLVED
    for player, attempt in latest.items():
        lines[player].kind = label(attempt.variant, attempt.level)
        _read_board(lines[player], attempt, now)
    return sorted(lines.values(), key=_order)


def _read_board(line: Line, attempt: Any, now: datetime) -> None:
    idle, empty = max(now - attempt.active_at, timedelta()), attempt.board.count("0")
    line.blanks = attempt.game__puzzle.count("0")
    line.filled = line.blanks - empty
    line.hints, line.idle_ms = len(attempt.help_ms), idle // MILLISECOND
    line.wrong = sum(map(str.__ne__, attempt.board, attempt.game__answer)) - empty
    is_on = attempt.game__closed_until and now < attempt.game__closed_until
    if is_on:
        line.wrong = None  # In a contest, nobody is told which digits are right.
    line.doing = attempt.status
    # Nothing closes a contest's game at the limit until someone opens it.
    is_overdue = attempt.source == Source.CONTEST and not attempt.finished_at and not is_on
    if is_overdue or attempt.unranked_reason == Unranked.TIME_UP:
        line.doing = Doing.OUT_OF_TIME
    elif attempt.status == Status.PLAYING:
        if attempt.left_ms is not None or idle > AWAY_AFTER:
            line.doing = Doing.AWAY
        elif idle > STUCK_AFTER or (line.wrong or 0) >= (STUCK_WRONG_DIGITS if empty else 1):
            line.doing = Doing.STUCK


def _order(line: Line) -> tuple[int, int, str]:
    """The others go by name, so that rows do not jump with each move."""
    waited = (line.idle_ms or 0) if line.doing == Doing.STUCK else 0
    return _PLACES[line.doing], -waited, line.name.casefold()


def open_board(teacher: Player, pupil: Membership) -> Attempt:
    """Its wrong digits are marked, so the teacher counts as having seen the answer."""
    attempt = _current([pupil.player_id]).select_related("game").last()
    if attempt is None:
        raise NoBoard
    refuse_until_contest_ends(attempt.game)
    close_overdue([attempt])
    if not Seen.objects.filter(player=teacher, game=attempt.game, with_answer=True).exists():
        mark_printed(teacher, [attempt.game], answers=True)
    return attempt

"""A club's tables: how far members have got with a game, today's dailies, and the week."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypeVar

from django.db import models
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Membership
from games.dailies import start_of
from games.models import Daily, Game, LevelName
from leaderboards.keys import Period
from solves.dailies import ONE_DAY
from solves.models import Attempt, ModerationStatus, Status, Unranked

WEEK = timedelta(days=7)

# Each player's progress at each game, by the ids of the two. Any other pair has not started.
ProgressByGame = defaultdict[tuple[int, int], "Progress"]


class Stage(models.TextChoices):
    SOLVED = "solved", _("Solved")
    HELPED = "solved_with_help", _("Solved with help")
    PLAYING = "playing", _("Playing")
    GIVEN_UP = "given_up", _("Given up")
    KNEW_ANSWER = "knew_answer", _("Knew the answer")
    NOT_STARTED = "not_started", _("Not started")


@dataclass(frozen=True)
class Progress:
    stage: Stage = Stage.NOT_STARTED
    attempt: Attempt | None = None

    @property
    def solve(self) -> Attempt | None:
        """The one whose time the club sees. It need not be ranked, but an admin may reject it."""
        if self.attempt is None or self.attempt.review == ModerationStatus.REJECTED:
            return None
        return self.attempt if self.stage in (Stage.SOLVED, Stage.HELPED) else None

    @property
    def helped(self) -> bool:
        return self.stage == Stage.HELPED

    @property
    def paused(self) -> bool:
        """From the stored reasons, since `unranked_reasons` leaves out a relaxed game's pauses."""
        solve = self.solve
        reasons = [solve.unranked_reason, *solve.later_reasons.split()] if solve else []
        return Unranked.PAUSED in reasons

    @property
    def standing(self) -> tuple[bool, int]:
        """The least wins. Whole seconds, so that times that look equal are equal."""
        return self.helped, (self.elapsed_ms or 0) // 1000

    @property
    def elapsed_ms(self) -> int | None:
        return self.solve.clock_ms if self.solve else None

    @property
    def ranked(self) -> bool:
        return self.attempt is not None and self.attempt.counts


@dataclass(frozen=True)
class MemberProgress:
    member: Membership
    progress: Progress


@dataclass(frozen=True)
class Pinned:
    game: Game
    mine: Progress
    members: list[MemberProgress] | None
    # The members who have solved it, whom every member sees.
    times: list[MemberProgress]

    @property
    def level(self) -> LevelName:
        return LevelName(self.game.level_id)


def progress_of(attempts: Sequence[Attempt]) -> Progress:
    """One player's attempts at one game, oldest first. The first solve stands, but no second go."""
    first_goes = [attempt for attempt in attempts if not attempt.second_go]
    if not first_goes:
        return Progress(Stage.KNEW_ANSWER, attempts[-1])
    helped = False
    for attempt in first_goes:
        # A merge of players can leave several first goes, and one given up showed the answer.
        helped = helped or attempt.helped or attempt.status == Status.GIVEN_UP
        if attempt.status == Status.SOLVED:
            return Progress(
                Stage.HELPED if helped and not attempt.counts else Stage.SOLVED, attempt
            )
    return Progress(Stage.PLAYING if first_goes[-1].is_open else Stage.GIVEN_UP, first_goes[-1])


def progress_by_game(attempts: QuerySet[Attempt]) -> ProgressByGame:
    goes = defaultdict(list)
    for attempt in attempts.defer("history", "help_ms").order_by("started_at", "pk"):
        goes[attempt.player_id, attempt.game_id].append(attempt)
    return defaultdict(Progress, {key: progress_of(some) for key, some in goes.items()})


P = TypeVar("P", bound=MemberProgress)


def fastest_first(rows: Iterable[P]) -> list[P]:
    """Solves with help come after the others."""
    return sorted(rows, key=lambda row: (row.progress.helped, row.progress.elapsed_ms or 0))


def pinned_for(viewer: Membership, members: Sequence[Membership]) -> Pinned | None:
    """Everyone sees the times. Only a leader sees who is playing or gave up."""
    game = viewer.club.pinned
    if game is None or game.status == Game.Status.RESERVED:
        return None
    found = progress_by_game(_attempts_of([viewer, *members]).filter(game=game))
    rows = fastest_first(MemberProgress(one, found[one.player_id, game.pk]) for one in members)
    by_stage = sorted(rows, key=lambda row: list(Stage).index(row.progress.stage))
    return Pinned(
        game,
        mine=found[viewer.player_id, game.pk],
        members=by_stage if viewer.is_leader else None,
        times=[row for row in rows if row.progress.solve],
    )


@dataclass
class MemberRow:
    """`times` has one for each daily or day that is solved."""

    member: Membership
    times: list[int]
    wins: int
    rank: int | None

    @property
    def solved(self) -> int:
        return len(self.times)

    @property
    def time_ms(self) -> int | None:
        return sum(self.times) if self.times else None

    @property
    def order(self) -> tuple[int, int]:
        return -self.solved, -self.wins


@dataclass(frozen=True)
class DailyCell:
    level: LevelName
    progress: Progress


@dataclass
class TodayRow(MemberRow):
    dailies: list[DailyCell]


@dataclass(frozen=True)
class DayCell:
    date: date
    time_ms: int | None

    @property
    def solved(self) -> bool:
        return self.time_ms is not None


@dataclass
class WeekRow(MemberRow):
    days: list[DayCell]


@dataclass(frozen=True)
class Week:
    first: date
    last: date
    rows: list[WeekRow]


R = TypeVar("R", bound=MemberRow)


def dailies_table(members: Sequence[Membership], day: date) -> list[TodayRow]:
    found = progress_by_game(_attempts_of(members).filter(daily_date=day))
    games = dict(Daily.objects.filter(date=day).values_list("level", "game"))
    wins, rows = _wins(found), []
    for member in members:
        cells = [
            DailyCell(level, found[member.player_id, games.get(level, 0)]) for level in LevelName
        ]
        times = [cell.progress.solve.clock_ms for cell in cells if cell.progress.solve]
        rows.append(TodayRow(member, times, wins[member.player_id], None, cells))
    return _ranked(rows)


def week_table(members: Sequence[Membership], day: date) -> Week:
    """The week, from Monday, that holds this day. A solve counts on the day of its finish."""
    dates = [Period.WEEK.start(day) + ONE_DAY * weekday for weekday in range(WEEK.days)]
    finished = _attempts_of(members).filter(
        finished_at__gte=start_of(dates[0]), finished_at__lt=start_of(dates[0] + WEEK)
    )
    found = progress_by_game(finished.exclude(game__closed_until__gt=timezone.now()))
    by_day = defaultdict(list)
    for progress in found.values():
        if solve := progress.solve:
            by_day[solve.player_id, timezone.localdate(solve.finished_at)].append(solve.clock_ms)
    wins, rows = _wins(found), []
    for member in members:
        days = [DayCell(one, min(by_day[member.player_id, one], default=None)) for one in dates]
        times = [one.time_ms for one in days if one.time_ms is not None]
        rows.append(WeekRow(member, times, wins[member.player_id], None, days))
    return Week(dates[0], dates[-1], _ranked(rows))


def _attempts_of(members: Sequence[Membership]) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player__in=[member.player_id for member in members])


def _wins(found: ProgressByGame) -> Counter[int]:
    """By player. A game needs two solvers, and all who share its best time win."""
    by_game: dict[int, dict[int, tuple[bool, int]]] = defaultdict(dict)
    for (player, game), progress in found.items():
        if progress.solve:
            by_game[game][player] = progress.standing
    wins: Counter[int] = Counter()
    for standings in by_game.values():
        if len(standings) > 1:
            best = min(standings.values())
            wins.update(player for player, standing in standings.items() if standing == best)
    return wins


def _ranked(rows: list[R]) -> list[R]:
    """Equal rows share a rank, and a member who has solved nothing has none."""
    rows = sorted(rows, key=lambda row: row.order)
    ranks: dict[tuple[int, int], int] = {}
    for place, row in enumerate(rows, 1):
        if row.solved:
            row.rank = ranks.setdefault(row.order, place)
    return rows

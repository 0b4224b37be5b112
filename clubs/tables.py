"""A club's tables: how far members have got with a game, today's dailies, and a week of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypeVar

from django.db import models
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Membership
from games.models import Daily, Game, LevelName
from solves.challenges import kind_in_words, rule_to_tell
from solves.dailies import ONE_DAY, is_in_time
from solves.models import Attempt, Status

# A time is divided by its level's number, so that levels can be compared.
DIVISORS = {level: number for number, level in enumerate(LevelName, 1)}
WEEK = timedelta(days=7)


class Stage(models.TextChoices):
    SOLVED = "solved", _("Solved")
    HELPED = "solved_with_help", _("Solved with help")
    PLAYING = "playing", _("Playing")
    GIVEN_UP = "given_up", _("Given up")
    KNEW_ANSWER = "knew_answer", _("Knew the answer")
    NOT_STARTED = "not_started", _("Not started")


@dataclass(frozen=True)
class Progress:
    stage: Stage
    attempt: Attempt | None = None

    @property
    def solve(self) -> Attempt | None:
        return self.attempt if self.stage in (Stage.SOLVED, Stage.HELPED) else None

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

    @property
    def kind(self) -> str:
        return kind_in_words(self.game)

    @property
    def rule(self) -> str:
        return rule_to_tell(self.game)

    @property
    def counts(self) -> list[tuple[Stage, int]]:
        stages = [row.progress.stage for row in self.members or ()]
        return [(stage, stages.count(stage)) for stage in Stage if stage in stages]


def progress_of(attempts: Sequence[Attempt]) -> Progress:
    """One player's attempts at one game, oldest first. The first solve stands, but no second go."""
    if not attempts:
        return Progress(Stage.NOT_STARTED)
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


def attempts_by_player(members: Sequence[Membership], **match: object) -> dict[int, list[Attempt]]:
    """Oldest first, in one query."""
    players = [member.player_id for member in members]
    found = defaultdict(list)
    for attempt in Attempt.objects.filter(player__in=players, **match).order_by("started_at", "pk"):
        found[attempt.player_id].append(attempt)
    return found


def pinned_for(viewer: Membership, members: Sequence[Membership]) -> Pinned | None:
    """Everyone sees the times. Only the owner sees who is playing, gave up or had help."""
    game = viewer.club.pinned
    if game is None or game.status == Game.Status.RESERVED:
        return None
    attempts = attempts_by_player([viewer, *members], game=game)
    mine = progress_of(attempts[viewer.player_id])
    rows = [MemberProgress(member, progress_of(attempts[member.player_id])) for member in members]
    times = sorted((row for row in rows if row.progress.solve), key=_by_time)
    return Pinned(game, mine, sorted(rows, key=_order) if viewer.is_leader else None, times)


def _by_time(row: MemberProgress) -> tuple[bool, int]:
    return not row.progress.ranked, row.progress.elapsed_ms or 0


def _order(row: MemberProgress) -> tuple[int, bool, int]:
    return list(Stage).index(row.progress.stage), *_by_time(row)


@dataclass
class MemberRow:
    """`times` holds one adjusted time for each of the `solved` that is ranked."""

    member: Membership
    solved: int
    times: list[int]
    rank: int | None

    @property
    def timed(self) -> int:
        return len(self.times)

    @property
    def time_ms(self) -> int | None:
        return sum(self.times) if self.times else None

    @property
    def order(self) -> tuple[int, int, int]:
        # `timed` comes before the sum, which a missing time would otherwise shorten.
        return -self.solved, -self.timed, sum(self.times)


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
    solved: bool
    time_ms: int | None


@dataclass
class WeekRow(MemberRow):
    days: list[DayCell]


@dataclass(frozen=True)
class Today:
    date: date
    rows: list[TodayRow]


@dataclass(frozen=True)
class Week:
    first: date
    last: date
    rows: list[WeekRow]


R = TypeVar("R", bound=MemberRow)


def today_table(members: Sequence[Membership]) -> Today:
    today = timezone.localdate()
    attempts = attempts_by_player(members, daily_date=today)
    games = dict(Daily.objects.filter(date=today).values_list("level", "game"))
    rows = [_today_row(member, attempts[member.player_id], games) for member in members]
    return Today(today, _ranked(rows))


def week_table(members: Sequence[Membership], day: date) -> Week:
    """The week, from Monday, that holds this day."""
    dates = [day + ONE_DAY * (weekday - day.weekday()) for weekday in range(WEEK.days)]
    solves = attempts_by_player(
        members, status=Status.SOLVED, second_go=False, day__in=dates, daily_date=F("day")
    )
    rows = [_week_row(member, solves[member.player_id], dates) for member in members]
    return Week(dates[0], dates[-1], _ranked(rows))


def _today_row(member: Membership, attempts: list[Attempt], games: dict[str, int]) -> TodayRow:
    dailies = [
        DailyCell(level, progress_of([one for one in attempts if one.game_id == games.get(level)]))
        for level in LevelName
    ]
    solves = [daily.progress.solve for daily in dailies if daily.progress.solve]
    return TodayRow(member, len(solves), _adjusted_times(solves), None, dailies)


def _week_row(member: Membership, solves: list[Attempt], dates: list[date]) -> WeekRow:
    days = [_day_cell(day, solves) for day in dates]
    times = [day.time_ms for day in days if day.time_ms is not None]
    return WeekRow(member, sum(day.solved for day in days), times, None, days)


def _day_cell(day: date, solves: list[Attempt]) -> DayCell:
    """A day counts as for a streak. Only its best time is taken, so more solves never hurt."""
    in_time = [one for one in solves if one.day == day and is_in_time(day, one.finished_at)]
    return DayCell(day, bool(in_time), min(_adjusted_times(in_time), default=None))


def _adjusted_times(solves: list[Attempt]) -> list[int]:
    return [one.clock_ms // DIVISORS[LevelName(one.level_id)] for one in solves if one.counts]


def _ranked(rows: list[R]) -> list[R]:
    """Equal rows share a rank, and a member who has solved nothing has none."""
    rows = sorted(rows, key=lambda row: row.order)
    ranks: dict[tuple[int, int, int], int] = {}
    for place, row in enumerate(rows, 1):
        if row.solved:
            row.rank = ranks.setdefault(row.order, place)
    return rows

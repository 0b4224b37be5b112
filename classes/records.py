"""How pupils have done over time: their games, their weeks, and what they needed help with."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median_low

from django.db.models import Count, Exists, Max, OuterRef, Q
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.access import pupils_of
from clubs.assignments import assignments_of, games_of, title_of
from clubs.models import Club, Membership
from core.gate import take_turn
from core.spreadsheets import csv_lines
from games.learn.names import technique_name
from games.variants import kind_label
from leaderboards.keys import Period
from progress.export import download, json_download
from progress.findings import record
from progress.reviews import review_of
from ratings.models import TechniqueTimes
from solves.models import Attempt, Source, Status
from solves.play.contest import close_overdue
from solves.play.start import mark_seen

# A review takes up to a second, so one request makes them only for so long. The next goes on.
REVIEW_SECONDS = 10
WEEKS_SHOWN = 12


@dataclass(frozen=True)
class Played:
    """One game that is over."""

    game_id: int
    day: date
    kind: str
    solved: bool
    status: str  # in words
    elapsed_ms: int
    hints: int
    second_go: bool
    techniques: list[str] | None  # at which help was asked for; None until it is reviewed

    @property
    def result(self) -> str:
        return f"{self.status} · {_('Played again')}" if self.second_go else self.status


@dataclass(frozen=True)
class Week:
    first: date
    solved: int
    unaided: int
    hints: int
    usual_ms: dict[str, int]  # by kind of game


def games_played(player: Player, deadline: float | None = None) -> list[Played]:
    """The latest first. Games with help are reviewed until the `time.monotonic` deadline."""
    deadline = deadline or time.monotonic() + REVIEW_SECONDS
    close_overdue(Attempt.objects.open().filter(player=player, source=Source.CONTEST))
    attempts = Attempt.objects.over().filter(player=player).order_by("-finished_at")
    reviewed = Exists(TechniqueTimes.objects.filter(attempt=OuterRef("pk")))
    for attempt in attempts.filter(~reviewed, helped=True).select_related("game"):
        if time.monotonic() < deadline:
            take_turn()
            record(attempt, review_of(attempt))
    found = TechniqueTimes.objects.filter(attempt__player=player, attempt__helped=True)
    helped = {
        pk: list(map(technique_name, names)) for pk, names in found.values_list("attempt", "helped")
    }
    return [
        Played(
            one.game_id,
            timezone.localdate(one.finished_at),
            kind_label(one.variant, one.level_id),
            one.status == Status.SOLVED,
            one.status_label,
            one.clock_ms,
            max(len(one.help_ms), one.helped),
            one.second_go,
            helped.get(one.pk) if one.helped else [],
        )
        for one in attempts
    ]


def weeks_of(games: Sequence[Played]) -> list[Week]:
    """The latest first, leaving out those with no first go."""
    by_monday = defaultdict(list)
    for game in (game for game in games if not game.second_go):
        by_monday[Period.WEEK.start(game.day)].append(game)
    return [_week(*each) for each in sorted(by_monday.items(), reverse=True)[:WEEKS_SHOWN]]


def _week(monday: date, games: list[Played]) -> Week:
    solves, times = [game for game in games if game.solved], defaultdict(list)
    for solve in solves:
        times[solve.kind].append(solve.elapsed_ms)
    usual = {kind: median_low(some) for kind, some in sorted(times.items())}
    unaided = sum(not solve.hints for solve in solves)
    return Week(monday, len(solves), unaided, sum(game.hints for game in games), usual)


def techniques_of(games: Sequence[Played]) -> list[tuple[str, int]]:
    """With the number of games in which each needed help, the commonest first."""
    return Counter(name for game in games for name in game.techniques or ()).most_common()


def by_name(club: Club) -> list[Membership]:
    return sorted(pupils_of(club), key=lambda pupil: pupil.username.casefold())


def totals_of(pupils: Sequence[Membership]) -> dict[int, dict[str, object]]:
    """By player: how many they have `solved`, and the `last` day on which they started one."""
    attempts = Attempt.objects.first_goes().filter(player__in=[one.player_id for one in pupils])
    solved = Count("pk", filter=Q(status=Status.SOLVED))
    rows = attempts.values("player").annotate(solved=solved, last=Max("day"))
    return {row["player"]: dict(row) for row in rows}


def spreadsheet(club: Club) -> StreamingHttpResponse:
    """A row for each game, and one for a pupil who has none. It holds no digits."""
    take_turn()
    header = [_("Pupil"), _("Date"), _("Assignment"), _("Puzzle"), _("Result")]
    header += [_("Seconds"), _("Hints"), _("Needed help with")]
    # Made at once, since the reviews write, and the language ends with the request.
    lines = list(csv_lines(header, _rows(club)))
    return download(iter(lines), "text/csv; charset=utf-8", "class.csv")


def _rows(club: Club) -> Iterator[list[object]]:
    assigned = games_of(list(assignments_of([club])))
    titles = {game.pk: title_of(one) for one, games in assigned.items() for game in games}
    deadline = time.monotonic() + REVIEW_SECONDS
    for pupil in by_name(club):
        take_turn()
        games = games_played(pupil.player, deadline)
        if not games:
            yield [pupil.username]
        for game in reversed(games):
            pending = [_("Not worked out yet. Download this again.")]
            techniques = pending if game.techniques is None else game.techniques
            facts = [game.kind, game.result, game.elapsed_ms // 1000, game.hints]
            about = [pupil.username, game.day.isoformat(), titles.get(game.game_id)]
            yield [*about, *facts, ", ".join(techniques)]


def export_pupil(teacher: Player, pupil: Player) -> StreamingHttpResponse:
    """It holds their boards and answers, which the teacher has then seen."""
    played = Attempt.objects.filter(player=pupil).values_list("game", flat=True)
    take_turn()
    mark_seen(teacher, set(played), with_answer=True)
    return json_download(pupil)

"""What a finished attempt amounts to."""

from dataclasses import dataclass
from functools import cached_property
from statistics import mean, median

from django.db.models import Count, Min, Q
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from leaderboards.keys import Period, game_key, is_on_level_leaderboards, level_key
from leaderboards.models import BestTime
from leaderboards.standings import Place, Standings, place_of, standings
from solves.models import Attempt, Status
from solves.statistics import LevelFigures, figures_now_and_before


@dataclass(frozen=True)
class Comparison:
    """A solve set against some other times."""

    count: int
    slower: int
    best_ms: int | None
    median_ms: int | None


@dataclass(frozen=True)
class Bar:
    label: str | Promise
    elapsed_ms: int
    percent: int


@dataclass(frozen=True)
class Summary:
    attempt: Attempt
    figures: LevelFigures
    on_game: Standings
    on_level: Place | None  # The player's place, which an earlier solve may hold.
    before: LevelFigures  # The figures before this solve.

    @property
    def game_rank(self) -> int | None:
        """This solve's own rank, never that of another go at the game."""
        place = self.on_game.me
        return place.rank if place and place.solve_id == self.attempt.pk else None

    @property
    def is_on_level_leaderboards(self) -> bool:
        return self.attempt.counts and is_on_level_leaderboards(self.attempt)

    @property
    def is_comparable(self) -> bool:
        return self.attempt.status == Status.SOLVED and not self.attempt.second_go

    @property
    def is_personal_best(self) -> bool:
        return self.attempt.counts and self.attempt.clock_ms == self.figures.best_ms

    @property
    def set_a_best(self) -> bool:
        """Whether it beat every earlier ranked solve. A later one may have beaten it since."""
        if not (self.attempt.counts and self.own):
            return False
        return self.own.best_ms is None or self.attempt.clock_ms < self.own.best_ms

    @property
    def best_gain_ms(self) -> int:
        """What it took off the earlier best, in the whole seconds that a clock shows."""
        if not (self.set_a_best and self.own and self.own.best_ms):
            return 0
        return (self.own.best_ms // 1000 - self.attempt.clock_ms // 1000) * 1000

    @cached_property
    def own(self) -> Comparison | None:
        """Against the player's earlier solves at this level."""
        if not self.is_comparable:
            return None
        before = self.before
        slower = sum(elapsed_ms > self.attempt.clock_ms for elapsed_ms in before.times)
        return Comparison(before.solves, slower, before.best_ms, before.median_ms)

    @cached_property
    def others(self) -> Comparison | None:
        """Against everyone else on this game's leaderboard."""
        return _with_others(self.attempt, self.on_game) if self.is_comparable else None

    @property
    def bars(self) -> list[Bar]:
        """This solve first, then whichever times there are to compare it with."""
        if not (self.own and self.others):
            return []
        times = [
            (_("This game"), self.attempt.clock_ms),
            (_("Your best before"), self.own.best_ms),
            (_("Your usual time before"), self.own.median_ms),
            (_("Others’ best"), self.others.best_ms),
            (_("Others’ usual time"), self.others.median_ms),
        ]
        known = [(label, ms) for label, ms in times if ms is not None]
        longest = max(ms for _label, ms in known) or 1
        return [Bar(label, ms, max(2, 100 * ms // longest)) for label, ms in known]


def summary_of(attempt: Attempt) -> Summary:
    player, level = attempt.player, attempt.level_id
    all_time = level_key(level, Period.ALL, attempt.day, attempt.variant)
    figures, before = figures_now_and_before(attempt)
    return Summary(
        attempt=attempt,
        figures=figures,
        on_game=standings(game_key(attempt.game_id), player),
        on_level=place_of(all_time, player) if attempt.counts else None,
        before=before,
    )


def _with_others(solve: Attempt, on_game: Standings) -> Comparison:
    if on_game.page.has_next or on_game.page.number > 1:
        return _with_many_others(solve)
    # The whole leaderboard has been read already.
    times = [one.elapsed_ms for one in on_game.places if one.player_id != solve.player_id]
    slower = sum(elapsed_ms > solve.clock_ms for elapsed_ms in times)
    median_ms = round(median(times)) if times else None
    return Comparison(len(times), slower, min(times, default=None), median_ms)


def _with_many_others(solve: Attempt) -> Comparison:
    listed = BestTime.objects.filter(leaderboard=game_key(solve.game_id), listed=True)
    others = listed.exclude(player=solve.player_id)
    found = others.aggregate(
        count=Count("elapsed_ms"),
        slower=Count("elapsed_ms", filter=Q(elapsed_ms__gt=solve.clock_ms)),
        best_ms=Min("elapsed_ms"),
    )
    times = others.order_by("elapsed_ms").values_list("elapsed_ms", flat=True)
    count = found["count"]
    middle = list(times[(count - 1) // 2 : count // 2 + 1]) if count else []
    return Comparison(**found, median_ms=round(mean(middle)) if middle else None)

"""What a curator may do to a game's status and level. Each change goes into the history."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import User, listed
from core.jobs import short_write
from core.sentences import counted
from curation.history import record
from games.engine.assessment import stored_grade
from games.engine.levels import LEVELS_OF, level_of
from games.models import Daily, Game
from games.stock import move_games, site_rules
from games.words import level_word
from solves.models import Attempt, Source

# Why a game is left as it is.
OBSTACLES = {
    "daily": _("today’s and future dailies keep their level and status"),
    "contest": _("a contest’s game stays as it is until the contest ends"),
    "no_such_level": _("the variant has no such level"),
    "guessing": _("a game that needs guessing is never dealt"),
    "offline": _("devices hold the answers of games for offline play"),
    "not_published": _("not published, so not dealt anyway"),
    "not_retired": _("not retired"),
    "not_unlisted": _("already published, or retired"),
    "not_curated": _("levelled by the grader already"),
}
GUESSING = Q(hardest="trial")
Status = Game.Status
# The level to which a game goes, from its score, its hardest technique and its variant.
Target = Callable[[int, str, str], str]


@dataclass(frozen=True)
class Change:
    # Says it in the past tense, given how many games.
    done: Callable[[int], str]
    apply: Callable[[User, Sequence[Game]], None]
    obstacles: dict[str, Q] = field(default_factory=dict)
    # For a change of level.
    target: Target | None = None

    def all_obstacles(self) -> dict[str, Q]:
        coming = Daily.objects.filter(date__gte=timezone.localdate())
        in_contest = Q(closed_until__gt=timezone.now())
        return {"daily": Q(pk__in=coming.values("game")), "contest": in_contest, **self.obstacles}

    def allowed(self, games: QuerySet[Game]) -> QuerySet[Game]:
        for obstacle in self.all_obstacles().values():
            games = games.exclude(obstacle)
        return games

    def refused(self, games: QuerySet[Game]) -> dict[str, int]:
        """How many games each obstacle is the first to stop."""
        counts = {}
        for name, obstacle in self.all_obstacles().items():
            counts[name] = games.filter(obstacle).count()
            games = games.exclude(obstacle)
        return counts

    @short_write()
    def make(self, user: User, ids: Sequence[int]) -> dict[str, int]:
        """Returns how many games were `changed`, and how many each obstacle stopped."""
        games = Game.objects.filter(pk__in=ids).order_by("pk")
        # Locked before they are checked, since one may be being scheduled just now.
        list(games.select_for_update(no_key=True).values_list("pk"))
        refused, allowed = self.refused(games), list(self.allowed(games))
        self.apply(user, allowed)
        return {"changed": len(allowed), **refused}


_STATUS_CHANGED = {
    "retired": ngettext_lazy("Retired %(count)s game.", "Retired %(count)s games.", "n"),
    "restored": ngettext_lazy("Restored %(count)s game.", "Restored %(count)s games.", "n"),
    "published": ngettext_lazy("Published %(count)s game.", "Published %(count)s games.", "n"),
}
_MOVED = ngettext_lazy(
    "Moved %(count)s game to %(level)s.", "Moved %(count)s games to %(level)s.", "n"
)
_HANDED_BACK = ngettext_lazy(
    "Handed %(count)s game back to the grader.", "Handed %(count)s games back to the grader.", "n"
)


def _status_change(code: str, status: str, **obstacles: Q) -> Change:
    def apply(user: User, games: Sequence[Game]) -> None:
        Game.objects.filter(pk__in=[game.pk for game in games]).update(status=status)
        record(user, games, code)

    return Change(partial(counted, _STATUS_CHANGED[code]), apply, obstacles)


RETIRE = _status_change("retired", Status.RETIRED, not_published=~Q(status=Status.PUBLISHED))
RESTORE = _status_change(
    "restored", Status.PUBLISHED, not_retired=~Q(status=Status.RETIRED), guessing=GUESSING
)
# A past daily that nobody opened is still reserved.
PUBLISH = _status_change(
    "published",
    Status.PUBLISHED,
    not_unlisted=Q(status__in=(Status.PUBLISHED, Status.RETIRED)),
    offline=Q(status=Status.OFFLINE),
    guessing=GUESSING,
)


def move_to(level: str) -> Change:
    def target(_score: int, _hardest: str, _variant: str) -> str:
        return level

    done = partial(counted, _MOVED, level=level_word(level))
    lacking = [variant for variant, levels in LEVELS_OF.items() if level not in levels]
    obstacles = {"no_such_level": Q(variant__in=lacking)} if lacking else {}
    return Change(done, _mover(target, curated=True), obstacles, target)


def hand_back() -> Change:
    rules = cache(site_rules)

    def target(score: int, hardest: str, variant: str) -> str:
        return level_of(stored_grade(score, hardest), rules(variant))

    obstacles = {"not_curated": Q(level_curated=False)}
    return Change(partial(counted, _HANDED_BACK), _mover(target, curated=False), obstacles, target)


def possible_for(game: Game) -> set[str]:
    """The names of the changes that this game allows."""
    changes = {
        "move": move_to(game.level_id),
        "hand_back": hand_back(),
        "retire": RETIRE,
        "restore": RESTORE,
        "publish": PUBLISH,
    }
    games = Game.objects.filter(pk=game.pk)
    return {name for name, change in changes.items() if change.allowed(games).exists()}


def solves_affected(change: Change, games: QuerySet[Game]) -> tuple[int, int]:
    """How many solves the change takes off level leaderboards, and how many it puts back."""
    solves = Attempt.objects.counted().filter(
        Q(source=Source.DEALT) | Q(daily_date=F("day")),
        listed("player__"),
        game__in=change.allowed(games).values("pk"),
    )
    groups = solves.values_list(
        "level", "game__level", "game__score", "game__hardest", "game__variant"
    )
    leaving = returning = 0
    for started_at, level, score, hardest, variant, count in groups.annotate(Count("pk")):
        target = change.target(score, hardest, variant) if change.target else level
        leaving += count * (started_at == level != target)
        returning += count * (started_at == target != level)
    return leaving, returning


def _mover(target: Target, *, curated: bool) -> Callable[[User, Sequence[Game]], None]:
    def apply(user: User, games: Sequence[Game]) -> None:
        routes = defaultdict(list)
        for game in games:
            routes[game.level_id, target(game.score, game.hardest, game.variant)].append(game)
        for (old, new), group in routes.items():
            ids = [game.pk for game in group]
            if old == new:
                Game.objects.filter(pk__in=ids).update(level_curated=curated)
            else:
                move_games(ids, new, curated=curated)
            what, who = "kept" if old == new else "moved", "curator" if curated else "grader"
            record(user, group, f"{what}_by_{who}", old=old, level=new)

    return apply

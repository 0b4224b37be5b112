"""The queue of games that seem mislevelled, and the evidence for each."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import exp
from statistics import median

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from core.sentences import counted
from games.models import Game, Variant
from ratings.calibrate import calibrate_if_due
from ratings.estimates import QUEUE_SOLVES, QUEUE_STRENGTH, to_ms
from ratings.models import Calibration, GameEstimate, Verdict, Vote
from ratings.store import curves_of
from solves.models import Attempt, Status

INTERVAL_SDS = 1.96
# A dismissed game needs twice the solves that it had, and this many more.
FRESH_SOLVES = 10

_SLOW_FOR_LEVEL = _(
    "Allowing for who played it, it takes %(ratio)s times the time that is usual at its level."
)
_SLOW_FOR_SCORE = _(
    "Allowing for who played it, it takes %(ratio)s times the time that its score predicts."
)
_FAST_FOR_LEVEL = _(
    "Allowing for who played it, it takes %(share)s of the time that is usual at its level"
)
_FAST_FOR_SCORE = _(
    "Allowing for who played it, it takes %(share)s of the time that its score predicts"
)
_BUT_UNFINISHED = ngettext_lazy(
    "%(finding)s, but that leaves out %(count)s who gave up or took help.",
    "%(finding)s, but that leaves out %(count)s who gave up or took help.",
    "n",
)


@dataclass(frozen=True)
class Evidence:
    estimate: GameEstimate
    expected_ms: int
    level_ms: int
    median_ms: int
    gave_up: int
    helped: int
    votes: dict[str, int]

    @property
    def game(self) -> Game:
        return self.estimate.game

    @property
    def solves(self) -> int:
        return self.estimate.solves

    @property
    def suggested_level(self) -> str:
        """Empty where the game is beyond the easiest or the hardest level."""
        return self.estimate.suggested_level

    @property
    def low_ms(self) -> int:
        return round(self.estimate.typical_ms / exp(INTERVAL_SDS * self.estimate.log_sd))

    @property
    def high_ms(self) -> int:
        return round(self.estimate.typical_ms * exp(INTERVAL_SDS * self.estimate.log_sd))

    @property
    def reason(self) -> str:
        curated = self.game.level_curated
        ratio = self.estimate.typical_ms / (self.level_ms if curated else self.expected_ms)
        if ratio >= 1:
            return (_SLOW_FOR_LEVEL if curated else _SLOW_FOR_SCORE) % {"ratio": f"{ratio:.1f}"}
        finding = (_FAST_FOR_LEVEL if curated else _FAST_FOR_SCORE) % {"share": f"{ratio:.0%}"}
        if unfinished := self.gave_up + self.helped:
            return counted(_BUT_UNFINISHED, unfinished, finding=finding)
        return gettext("%(finding)s.") % {"finding": finding}


def suggestions() -> QuerySet[GameEstimate]:
    """Strongest evidence first, without dismissed or retired games, or any judged by a guess."""
    calibrate_if_due()
    queue = GameEstimate.objects.filter(strength__gte=QUEUE_STRENGTH, solves__gte=F("quiet_until"))
    queue = queue.filter(_can_be_judged())
    queue = queue.exclude(game__status=Game.Status.RETIRED)
    return queue.select_related("game").order_by("-strength", "pk")


def judgeable(variant: str | None) -> dict[str, int]:
    """How many games have solves, and how many of those have enough for the queue to judge them."""
    games = GameEstimate.objects.filter(solves__gt=0).exclude(game__status=Game.Status.RETIRED)
    games = games.filter(game__variant=variant) if variant else games
    return games.aggregate(solved=Count("pk"), judged=Count("pk", filter=_can_be_judged()))


def _can_be_judged() -> Q:
    learned = Calibration.objects.values("variant")
    has_curve = Q(game__variant=Variant.CLASSIC) | Q(game__variant__in=learned)
    return has_curve & Q(solves__gte=QUEUE_SOLVES)


def dismiss(*game_ids: int) -> None:
    """Keeps games out of the queue until there is much more evidence."""
    GameEstimate.objects.filter(pk__in=game_ids).update(quiet_until=2 * F("solves") + FRESH_SOLVES)


def evidence(estimates: Iterable[GameEstimate]) -> list[Evidence]:
    """Three queries and one for each variant, for estimates that come with their games."""
    rows = list(estimates)
    ids = [estimate.pk for estimate in rows]
    curves = curves_of(estimate.game.variant for estimate in rows)
    attempts = Attempt.objects.filter(game__in=ids)
    times = defaultdict(list)
    for game_id, clock_ms in attempts.rated().values_list("game", "clock_ms"):
        times[game_id].append(clock_ms)
    # Nobody is in both counts. Help costs nothing in a relaxed game, so it shows no struggle.
    struggles = (
        attempts.first_goes()
        .filter(relaxed=False, player__banned=False)
        .values_list("game")
        .annotate(
            gave_up=Count("pk", filter=Q(status=Status.GIVEN_UP)),
            took_help=Count("pk", filter=Q(status=Status.SOLVED, helped=True)),
        )
    )
    gave_up, helped = (Counter({row[0]: row[column] for row in struggles}) for column in (1, 2))
    cast = Vote.objects.counted().filter(game__in=ids).values_list("game", "verdict")
    votes = Counter({(game, verdict): count for game, verdict, count in cast.annotate(Count("pk"))})
    return [
        Evidence(
            estimate=estimate,
            expected_ms=to_ms(curves[estimate.game.variant].of_score(estimate.game.score)),
            level_ms=to_ms(curves[estimate.game.variant].of_level(estimate.game.level_id)),
            median_ms=round(median(times[estimate.pk] or [0])),
            gave_up=gave_up[estimate.pk],
            helped=helped[estimate.pk],
            votes={verdict: votes[estimate.pk, verdict] for verdict in Verdict.values},
        )
        for estimate in rows
    ]

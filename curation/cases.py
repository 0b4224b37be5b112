"""Which solves wait for a curator, and what deciding on one needs. None of it tells a digit."""

from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.admin.models import LogEntry
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext

from accounts.models import Player
from curation.history import entries_about
from ratings.fair_play import Evidence, evidence_of
from ratings.models import Outlier
from solves.fair_play import LEVELS_JUDGED_BY_ORDER
from solves.models import Attempt, ModerationStatus
from solves.statistics import figures_before

OTHER_SOLVES = 6
HISTORY_ENTRIES = 8


def reviewed_as(review: ModerationStatus) -> Q:
    # By id, so that the database starts from the few flagged rows, not from every solve.
    reviewed = Attempt.objects.exclude(review=ModerationStatus.NONE)
    return Q(pk__in=reviewed.filter(review=review).values("pk"))


def far_below_rating() -> Q:
    return _flagged(Outlier.objects.filter(reason=""))


def older_than_the_rules() -> Q:
    """The solves that the fair play rules would have held, had they existed then."""
    return _flagged(Outlier.objects.exclude(reason=""))


def _flagged(outliers: QuerySet[Outlier]) -> Q:
    return Q(pk__in=outliers.filter(solve__review=ModerationStatus.NONE).values("solve"))


def to_check() -> Q:
    """A banned player's solves are on no table, so they wait only if the ban is lifted."""
    return (reviewed_as(ModerationStatus.HELD) | _flagged(Outlier.objects.all())) & Q(
        player__banned=False
    )


def waiting_solves() -> QuerySet[Attempt]:
    return Attempt.objects.solved().filter(to_check())


def next_case(after: int) -> int | None:
    """The solve below that one in the list, which is newest first. The last leads to the top."""
    others = waiting_solves().exclude(pk=after).order_by("-pk").values_list("pk", flat=True)
    return others.filter(pk__lt=after).first() or others.first()


class Bar(NamedTuple):
    label: str
    ms: int
    percent: int  # of the longest bar


@dataclass(frozen=True)
class Case:
    solve: Attempt
    evidence: Evidence
    outlier: Outlier | None
    # On easier games so many digits are on offer that honest and copied orders look alike.
    order_is_weak: bool
    bars: list[Bar]
    # How many solves the player has in all, and how many of them are held, approved or rejected.
    record: dict[str, int]
    others: list[Attempt]
    history: list[LogEntry]


def case_of(solve: Attempt) -> Case:
    evidence = evidence_of(solve)
    outlier = Outlier.objects.filter(solve=solve).first()
    solves = Attempt.objects.solved().filter(player=solve.player)
    reviews = {review.value: Count("pk", filter=Q(review=review)) for review in ModerationStatus}
    return Case(
        solve,
        evidence,
        outlier,
        solve.level_id not in LEVELS_JUDGED_BY_ORDER,
        _bars(solve, evidence, outlier),
        solves.aggregate(solves=Count("pk"), **reviews),
        list(solves.exclude(pk=solve.pk).order_by("-finished_at")[:OTHER_SOLVES]),
        _history(solve),
    )


def _bars(solve: Attempt, evidence: Evidence, outlier: Outlier | None) -> list[Bar]:
    before = figures_before(solve)
    predicted_ms = outlier.expected_ms if outlier and not outlier.reason else None
    times = [
        (gettext("This solve"), solve.clock_ms),
        (
            gettext("Expected of an average player"),
            None if evidence.is_guess else evidence.expected_ms,
        ),
        (gettext("Predicted by their rating"), predicted_ms),
        (gettext("Their median at this level before"), before.median_ms),
        (gettext("Their best at this level before"), before.best_ms),
    ]
    known = [(label, ms) for label, ms in times if ms is not None]
    longest = max(1, *(ms for _label, ms in known))
    return [Bar(label, ms, max(1, round(100 * ms / longest))) for label, ms in known]


def _history(solve: Attempt) -> list[LogEntry]:
    """The latest entries about this solve and about its player."""
    entries = entries_about(Attempt).filter(object_id=str(solve.pk))
    entries |= entries_about(Player).filter(object_id=str(solve.player_id))
    return list(entries.select_related("user").order_by("-pk")[:HISTORY_ENTRIES])

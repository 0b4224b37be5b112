"""Which solves wait for a curator, and in what order they are taken."""

from django.db.models import Q, QuerySet

from ratings.models import Outlier
from solves.models import Attempt, Review


def reviewed_as(review: Review) -> Q:
    # By id, so that the database starts from the few flagged rows, not from every solve.
    reviewed = Attempt.objects.exclude(review=Review.NONE)
    return Q(pk__in=reviewed.filter(review=review).values("pk"))


def far_below_rating() -> Q:
    return _flagged(Outlier.objects.filter(reason=""))


def older_than_the_rules() -> Q:
    """The solves that the fair play rules would have held, had they existed then."""
    return _flagged(Outlier.objects.exclude(reason=""))


def _flagged(outliers: QuerySet[Outlier]) -> Q:
    return Q(pk__in=outliers.filter(solve__review=Review.NONE).values("solve"))


def to_check() -> Q:
    """A banned player's solves are on no table, so they wait only if the ban is lifted."""
    return (reviewed_as(Review.HELD) | _flagged(Outlier.objects.all())) & Q(player__banned=False)


def waiting_solves() -> QuerySet[Attempt]:
    return Attempt.objects.solved().filter(to_check())


def next_case(after: int) -> int | None:
    """The solve below that one in the list, which is newest first. The last leads to the top."""
    others = waiting_solves().exclude(pk=after).order_by("-pk").values_list("pk", flat=True)
    return others.filter(pk__lt=after).first() or others.first()

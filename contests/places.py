"""The places that a player took, for their history and their own data."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from contests.ending import settle
from contests.models import Contest, Entrant, State
from solves.models import Attempt, Source


@dataclass(frozen=True)
class Placing:
    code: str
    place: int | None


def entrants_of(player: Player) -> QuerySet[Entrant]:
    """A merge can leave a second row in one contest, which is theirs only by its attempt."""
    attempts = Attempt.objects.filter(player=player, source=Source.CONTEST)
    ids = list(attempts.values_list("pk", flat=True))
    return Entrant.objects.filter(Q(player=player) | Q(attempt__in=ids))


def placings_of(attempt_ids: Collection[int]) -> dict[int | None, Placing]:
    """By attempt. With no attempts it makes no query."""
    entrants = Entrant.objects.filter(attempt__in=attempt_ids).select_related("contest")
    return {one.attempt_id: Placing(one.contest.code, final_place(one)) for one in entrants}


def final_place(entrant: Entrant) -> int | None:
    """None until the contest is over, and for someone who was removed from it."""
    if settle_if_overdue(entrant.contest):
        entrant.refresh_from_db(fields=["place", "points"])
    return entrant.place if entrant.contest.settled and not entrant.removed else None


def settle_if_overdue(contest: Contest) -> bool:
    """A contest whose time ran out while nobody was looking has no places yet."""
    if contest.settled or contest.state(timezone.now()) != State.OVER:
        return False
    settle(contest)
    return True

"""A club's or a player's coming and past contests, and the places that a player took."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club, Membership
from contests.ending import settle
from contests.models import Contest, Entrant, State
from solves.models import Attempt, Source

MAX_PAST = 50
PAST_IN_SIGHT = 3
SOON = timedelta(hours=1)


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


@dataclass(frozen=True)
class Listed:
    contest: Contest
    state: State
    players: int
    # The viewer's part in it.
    joined: bool
    place: int | None


@dataclass(frozen=True)
class ContestList:
    coming: list[Listed]  # Those under way too. The soonest comes first.
    past: list[Listed]  # The latest comes first.

    @property
    def recent(self) -> list[Listed]:
        return self.past[:PAST_IN_SIGHT]

    @property
    def earlier(self) -> list[Listed]:
        return self.past[PAST_IN_SIGHT:]


def contests_of(viewer: Membership) -> ContestList:
    return _list(Contest.objects.filter(club=viewer.club_id), viewer.player_id)


def own_contests(player: Player) -> ContestList:
    attended = Entrant.objects.attending().filter(player=player)
    joined = Membership.objects.filter(player=player).values("club")
    class_is_left = Q(club__kind=Club.Kind.CLASS) & ~Q(club__in=joined)
    contests = Contest.objects.filter(pk__in=attended.values("contest")).exclude(class_is_left)
    return _list(contests, player.pk)


def current_entrant(player: Player) -> Entrant | None:
    """In the contest that is running, or else the one that is about to start."""
    now = timezone.now()
    gathering = Q(contest__host_seen_at__gt=now - SOON) | Q(joined_at__gt=now - SOON)
    is_near = Q(contest__starts_at__lt=now + SOON) | (Q(contest__starts_at=None) & gathering)
    own = Entrant.objects.filter(player=player, left=False, removed=False)
    # Most players are in none, and the query below is dear to build.
    if not own.filter(contest__settled=False).exists():
        return None
    return (
        own.filter(is_near, contest__game__closed_until__gt=now)
        .select_related("contest", "attempt")
        .order_by(F("contest__starts_at").asc(nulls_last=True), "-pk")
        .first()
    )


def _list(contests: QuerySet[Contest], player_id: int) -> ContestList:
    """Those that were called off are left out."""
    unsettled = contests.filter(settled=False).order_by(F("starts_at").asc(nulls_first=True), "pk")
    coming = [one for one in unsettled if not settle_if_overdue(one)]
    held = contests.filter(settled=True, starts_at__isnull=False)
    past = list(held.order_by("-starts_at", "-pk")[:MAX_PAST])

    entrants = Entrant.objects.present().filter(contest__in=[*coming, *past])
    sizes = dict(entrants.order_by().values_list("contest").annotate(Count("pk")))
    own = entrants.filter(player=player_id).values_list("contest", "place", "attempt")
    places = {contest: place if attempt else None for contest, place, attempt in own}
    now = timezone.now()

    def listed(one: Contest) -> Listed:
        place = places.get(one.pk) if one.settled else None
        return Listed(one, one.state(now), sizes.get(one.pk, 0), one.pk in places, place)

    return ContestList([listed(one) for one in coming], [listed(one) for one in past])

"""A club's coming and past contests."""

from dataclasses import dataclass

from django.db.models import Count, F
from django.utils import timezone

from clubs.models import Membership
from contests.models import Contest, Entrant, State
from contests.places import settle_if_overdue
from games.variants import kind_label

MOST_PAST = 50
PAST_IN_SIGHT = 3


@dataclass(frozen=True)
class Listed:
    contest: Contest
    state: State
    players: int
    # The viewer's part in it.
    joined: bool
    place: int | None

    @property
    def label(self) -> str:
        return kind_label(self.contest.variant, self.contest.level_id)


@dataclass(frozen=True)
class ClubContests:
    coming: list[Listed]  # Those under way too. The soonest comes first.
    past: list[Listed]  # The latest comes first.

    @property
    def recent(self) -> list[Listed]:
        return self.past[:PAST_IN_SIGHT]

    @property
    def earlier(self) -> list[Listed]:
        return self.past[PAST_IN_SIGHT:]


def contests_of(viewer: Membership) -> ClubContests:
    """Those that were called off are left out."""
    contests = Contest.objects.filter(club=viewer.club_id)
    unsettled = contests.filter(settled=False).order_by(F("starts_at").asc(nulls_first=True), "pk")
    coming = [one for one in unsettled if not settle_if_overdue(one)]
    held = contests.filter(settled=True, starts_at__isnull=False)
    past = list(held.order_by("-starts_at", "-pk")[:MOST_PAST])

    entrants = Entrant.objects.present().filter(contest__in=[*coming, *past])
    sizes = dict(entrants.order_by().values_list("contest").annotate(Count("pk")))
    places = dict(entrants.filter(player=viewer.player_id).values_list("contest", "place"))
    now = timezone.now()

    def listed(one: Contest) -> Listed:
        place = places.get(one.pk) if one.settled else None
        return Listed(one, one.state(now), sizes.get(one.pk, 0), one.pk in places, place)

    return ClubContests([listed(one) for one in coming], [listed(one) for one in past])

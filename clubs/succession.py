"""What becomes of a player's own clubs when they delete their account."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, nameless, shown
from clubs.models import Club, Membership
from core.refusals import Refusal


class ClubsChanged(Refusal):
    status = 409
    code = "clubs_changed"
    detail = _(
        "Nothing was deleted, because the clubs that you own have changed. Check them again."
    )


@dataclass(frozen=True)
class Succession:
    """A club, and the member who would get it. With no such member, the club would end."""

    club: Club
    heir_id: int | None
    heir_name: str | None

    @property
    def mark(self) -> str:
        """A page sends this back, to show what it told the owner."""
        return f"{self.club.code}:{self.heir_id or ''}"


def successions(player: Player) -> list[Succession]:
    heir = Membership.objects.filter(shown("player__"), club=OuterRef("club"), is_owner=False)[:1]
    owned = Membership.objects.filter(player=player, is_owner=True).select_related("club")
    rows = owned.annotate(
        heir_id=Subquery(heir.values("pk")),
        heir_name=Subquery(heir.values("player__user__username")),
        heir_player_id=Subquery(heir.values("player")),
        heir_must_rename=Subquery(heir.values("player__must_rename")),
    )
    return [
        Succession(
            row.club,
            row.heir_id,
            nameless(row.heir_player_id) if row.heir_must_rename else row.heir_name,
        )
        for row in rows
    ]


def end_clubs(player: Player, codes: Collection[str], shown: Collection[str] | None = None) -> None:
    """Deletes these clubs of the locked player, who is leaving.

    It refuses if one is not theirs, or if another would pass on otherwise than was `shown`.
    """
    joined = Club.objects.filter(pk__in=Membership.objects.filter(player=player).values("club"))
    list(joined.select_for_update().order_by("pk").values_list("pk"))
    owned = {one.club.code: one for one in successions(player)}
    passing = {one.mark for code, one in owned.items() if code not in codes}
    if set(codes) - set(owned) or (shown is not None and passing - set(shown)):
        raise ClubsChanged
    joined.filter(code__in=codes).delete()

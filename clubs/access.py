"""Who may see and change a club. To an outsider, a club is one that does not exist."""

from django.db.models import Count, Exists, Q, QuerySet

from accounts.models import Player, is_pupil, shown
from clubs.models import Club, Membership
from clubs.refusals import NotOwner, UnknownClub, UnknownInvitation, UnknownMember
from core.refusals import NotAuthenticated


def require_account(player: Player | None) -> Player:
    if player is None or player.is_guest:
        raise NotAuthenticated
    return player


def memberships_of(player: Player) -> QuerySet[Membership]:
    """Each with the `size` of its club."""
    own = Membership.objects.filter(player=player).select_related("club")
    size = Count("club__memberships", filter=shown("club__memberships__player__"))
    return own.annotate(size=size).order_by("joined_at", "pk")


def own_membership(player: Player | None, code: str) -> Membership:
    if player and code.isalnum():
        rows = Membership.objects.select_related("club", "player")
        if membership := rows.filter(player=player, club__code=code).first():
            return membership
    raise UnknownClub


def own_ownership(player: Player | None, code: str) -> Membership:
    return require_owner(own_membership(player, code))


def own_leadership(player: Player | None, code: str) -> Membership:
    return require_leader(own_membership(player, code))


def require_leader(membership: Membership) -> Membership:
    if not membership.is_leader:
        raise NotOwner
    return membership


def require_owner(membership: Membership) -> Membership:
    if not membership.is_owner:
        raise NotOwner
    return membership


def members_of(club: Club) -> QuerySet[Membership]:
    """The longest-standing first. A banned or deactivated member keeps their place, unseen."""
    return club.memberships.filter(shown("player__")).select_related("player__user")


def members_compared_by(*viewers: Membership, only: Exists | None = None) -> list[Membership]:
    """Those whose games and times a viewer sees. One query serves all of a player's clubs."""
    seen = Q(pk__in=[])
    for viewer in viewers:
        seen |= _compared_by(viewer)
    rows = Membership.objects.filter(seen, shown("player__"), only or Q())
    members = list(rows.select_related("player__user"))
    clubs = {viewer.club_id: viewer.club for viewer in viewers}
    for member in members:
        member.club = clubs[member.club_id]
    return members


def _compared_by(viewer: Membership) -> Q:
    """A teacher's own play is not the class's."""
    if not viewer.club.is_class:
        return Q(club=viewer.club_id)
    if viewer.is_teacher or viewer.club.times_shown:
        return Q(club=viewer.club_id) & is_pupil("player__")
    return Q(pk=viewer.pk)


def pupils_of(club: Club) -> QuerySet[Membership]:
    return members_of(club).filter(is_pupil("player__"))


def heirs_of(club: Club) -> QuerySet[Membership]:
    """Those who could own it, which a pupil never does."""
    return members_of(club).exclude(is_pupil("player__"))


def find_member(club: Club, pk: int) -> Membership:
    member = members_of(club).filter(pk=pk).first()
    if member is None:
        raise UnknownMember
    return member


def invited_to(invitation: str, *, lock: bool = False) -> Club:
    clubs = Club.objects.select_for_update() if lock else Club.objects.all()
    club = clubs.filter(invitation=invitation).first() if invitation.isalnum() else None
    if club is None:
        raise UnknownInvitation
    return club


def lock_club(membership: Membership) -> Membership:
    """Queues this transaction behind the club's others, and rereads the membership."""
    club = Club.objects.select_for_update().filter(pk=membership.club_id).first()
    current = club.memberships.filter(pk=membership.pk).first() if club else None
    if current is None:
        raise UnknownClub
    return current


def lock_as_owner(membership: Membership) -> Club:
    return require_owner(lock_club(membership)).club


def lock_as_leader(membership: Membership) -> Club:
    return require_leader(lock_club(membership)).club

"""Joining and leaving a club, and who gets it when its owner goes."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, is_pupil, nameless, shown
from clubs.access import find_member, heirs_of, invited_to, lock_as_owner, lock_club, members_of
from clubs.assignments import keep_assignments
from clubs.managing import clean_name
from clubs.models import MAX_CLUBS, MAX_MEMBERS, MAX_TEACHERS, Club, Membership, new_invitation
from clubs.refusals import ClubFull, MayNotTeach, TooManyClubs, UnknownClub, UnknownInvitation
from core.refusals import Invalid, Refusal

MAKE_CLASS = "clubs.make_class"


@transaction.atomic
def create_club(player: Player, name: str, kind: str = Club.Kind.CLUB) -> Membership:
    name = clean_name(name)
    if kind == Club.Kind.CLASS:
        require_may_teach(player)
    player.lock()
    _require_room(player)
    club = Club.objects.create(name=name, kind=kind)
    return club.memberships.create(player=player, is_owner=True)


def may_teach(player: Player) -> bool:
    """A class makes accounts, which on a closed site is for the admin to allow."""
    return settings.SUDOKU_SIGNUP_OPEN or bool(player.user and player.user.has_perm(MAKE_CLASS))


def require_may_teach(player: Player) -> None:
    if not may_teach(player):
        raise MayNotTeach


@transaction.atomic
def join(player: Player, invitation: str) -> Membership:
    """Joining twice changes nothing."""
    player.lock()
    club = invited_to(invitation, lock=True)
    if membership := club.memberships.filter(player=player).first():
        return membership
    if player.pk in club.removed_ids:
        raise UnknownInvitation
    _require_room(player)
    if club.is_class and heirs_of(club).count() >= MAX_TEACHERS:
        raise ClubFull(_("This class has its two teachers already."))
    if members_of(club).count() >= MAX_MEMBERS:
        raise ClubFull(limit=MAX_MEMBERS)
    membership = club.memberships.create(player=player)
    membership.is_owner = _replace_hidden_owner(club) == membership
    return membership


@transaction.atomic
def leave(membership: Membership) -> None:
    _depart(lock_club(membership))


@transaction.atomic
def remove_member(owner: Membership, member_id: int) -> None:
    club = lock_as_owner(owner)
    member = find_member(club, member_id)
    if not member.is_owner:
        Club.objects.filter(pk=club.pk).update(removed_ids=[*club.removed_ids, member.player_id])
    _depart(member)


@transaction.atomic
def hand_over(owner: Membership, member_id: int) -> None:
    club = lock_as_owner(owner)
    heir = find_member(club, member_id)
    if heir.player.is_pupil:
        raise Invalid("member", _("A class cannot pass to a pupil."))
    _make_owner(heir)


def keep_clubs_managed(player: Player) -> None:
    """The player may be a newly hidden owner, or the only member who is shown.

    The caller has locked their clubs.
    """
    for club in Club.objects.filter(pk__in=Membership.objects.filter(player=player).values("club")):
        _replace_hidden_owner(club)
        if not player.is_shown and (owner := heirs_of(club).filter(is_owner=True).first()):
            keep_assignments(owner, player.pk)


@receiver(pre_delete, sender=Player)
def leave_every_club(instance: Player, **signal: Any) -> None:
    """Runs as a player is deleted, by whatever route, so that no club is left without an owner."""
    instance.lock()
    for membership in Membership.objects.filter(player=instance).order_by("club"):
        # The owner may have just removed the player, or deleted the club.
        with suppress(UnknownClub):
            leave(membership)


def _depart(membership: Membership) -> None:
    """An owner's club passes to its longest-standing member, or ends if there is none."""
    club = membership.club
    if membership.is_teacher:
        # Its link lets in a second teacher, and there is about to be room for one again.
        Club.objects.filter(pk=club.pk).update(invitation=new_invitation())
    membership.delete()
    heir = heirs_of(club).order_by("-is_owner", "joined_at", "pk").first()
    if heir:
        keep_assignments(heir, membership.player_id)
        if membership.is_owner:
            _make_owner(heir)
    elif membership.is_owner:
        club.delete()


def _replace_hidden_owner(club: Club) -> Membership | None:
    """A banned or deactivated owner's club passes on, once there is a member to take it."""
    members = heirs_of(club)
    heir = None if members.filter(is_owner=True).exists() else members.first()
    if heir:
        _make_owner(heir)
    return heir


def _make_owner(heir: Membership) -> None:
    Membership.objects.filter(club=heir.club_id, is_owner=True).update(is_owner=False)
    Membership.objects.filter(pk=heir.pk).update(is_owner=True)


def _require_room(player: Player) -> None:
    if Membership.objects.filter(player=player).count() >= MAX_CLUBS:
        raise TooManyClubs(limit=MAX_CLUBS)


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
    others = Membership.objects.filter(shown("player__"), club=OuterRef("club"), is_owner=False)
    heir = others.exclude(is_pupil("player__"))[:1]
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

"""Making, renaming and deleting a class's pupils, and giving them new cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from allauth.core import ratelimit
from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.adapter import WAITS
from accounts.locks import lock_rows
from accounts.models import Player, User, is_pupil
from classes.access import UnknownPupil, find_pupil, require_teacher
from classes.cards import Code, new_code
from classes.models import Card
from classes.names import clean_names
from clubs.access import lock_club
from clubs.managing import clean_name
from clubs.membership import create_club, require_may_teach
from clubs.models import Club, Membership
from clubs.refusals import ClubFull
from core.jobs import JobType, short_write
from core.refusals import Invalid, TooManyRequests
from games import models as games
from services.deletion import delete_player

MAX_PUPILS = 100


@dataclass(frozen=True)
class Issued:
    """A card, at the one moment when its code is known."""

    pupil: Membership
    code: str


def create_class(
    request: HttpRequest, player: Player, name: str, names: Sequence[str]
) -> tuple[Membership, list[Issued]]:
    """With all its pupils, or not at all."""
    name = clean_name(name)
    codes = _prepare(request, player, names, [])
    with short_write():
        teacher = create_club(player, name, Club.Kind.CLASS)
        return teacher, enrol(teacher, names, codes)


def add_pupils(request: HttpRequest, teacher: Membership, names: Sequence[str]) -> list[Issued]:
    """All of them, or none."""
    codes = _prepare(request, teacher.player, names, _names_in(teacher.club))
    with short_write():
        return enrol(teacher, names, codes)


def _names_in(club: Club, but: Membership | None = None) -> list[str]:
    pupils = club.memberships.filter(is_pupil("player__")).exclude(pk=but.pk if but else 0)
    return list(pupils.values_list("player__pupil_name", flat=True))


def _check(names: Sequence[str], taken: list[str]) -> list[str]:
    if not names:
        raise Invalid("names", _("Give at least one name."))
    if (count := len(taken) + len(names)) > MAX_PUPILS:
        reason = _("A class can have at most %(limit)d pupils, and this would make %(count)d.")
        raise ClubFull(reason, limit=MAX_PUPILS, count=count)
    return clean_names(names, taken)


def _prepare(
    request: HttpRequest, player: Player, names: Sequence[str], taken: list[str]
) -> list[Code]:
    """The slow part, which comes before the transaction. Each pupil counts as a sign-up."""
    require_may_teach(player)
    _check(names, taken)
    if not all(ratelimit.consume(request, action="signup") for _name in names):
        raise TooManyRequests(WAITS["signup"])
    return [new_code() for _name in names]


def enrol(teacher: Membership, names: Sequence[str], codes: list[Code]) -> list[Issued]:
    club = require_teacher(lock_club(teacher)).club
    issued = []
    for name, code in zip(_check(names, _names_in(club)), codes, strict=True):
        user = User(username=f"pupil {games.new_code()}")
        user.set_unusable_password()
        user.save()
        player = user.player
        player.pupil_name, player.private = name, True
        player.save(update_fields=["pupil_name", "private"])
        Card.objects.create(player=player, digest=code.digest)
        issued.append(Issued(club.memberships.create(player=player), code.text))
    return issued


def renew_cards(teacher: Membership, ids: Sequence[int]) -> list[Issued]:
    """The old cards stop working, and whoever used one is logged out."""
    pupils = [find_pupil(teacher, pk) for pk in ids]
    codes = [new_code() for _pupil in pupils]
    with short_write():
        _lock(teacher, pupils)
        for pupil, code in zip(pupils, codes, strict=True):
            Card.objects.filter(player=pupil.player).update(digest=code.digest)
            user = User.objects.get(player=pupil.player)
            # Sessions and tokens end with a password, even with one that nobody can use.
            user.set_unusable_password()
            user.save(update_fields=["password"])
    return [Issued(pupil, code.text) for pupil, code in zip(pupils, codes, strict=True)]


@transaction.atomic
def rename_pupil(teacher: Membership, pk: int, name: str) -> None:
    pupil = find_pupil(teacher, pk)
    _lock(teacher, [pupil])
    (name,) = clean_names([name], _names_in(teacher.club, but=pupil), field="name")
    Player.objects.filter(pk=pupil.player_id).update(pupil_name=name)


@short_write()
def delete_pupil(teacher: Membership, pk: int) -> None:
    pupil = find_pupil(teacher, pk)
    _lock(teacher, [pupil])
    delete_player(pupil.player)


def _lock(teacher: Membership, pupils: list[Membership]) -> None:
    """Refuses if the teacher or a pupil has left the class since they were read."""
    lock_rows(Player.objects.filter(pk__in=[pupil.player_id for pupil in pupils]))
    club = require_teacher(lock_club(teacher)).club
    if club.memberships.filter(pk__in=[pupil.pk for pupil in pupils]).count() < len(pupils):
        raise UnknownPupil


def _delete_classless(player_id: int) -> None:
    if player := Player.objects.filter(is_pupil(), pk=player_id).first():
        delete_player(player)


_DELETE = JobType("delete_pupil", _delete_classless)


@receiver(pre_delete, sender=Membership)
def follow_membership(instance: Membership, **_signal: Any) -> None:
    """A pupil's account goes with their place, however that ends.

    It goes after the commit, since the club is locked by now and players come before clubs.
    """
    if Player.objects.filter(is_pupil(), pk=instance.player_id).exists():
        _DELETE.start_on_commit(player_id=instance.player_id)

"""What an owner changes about the club itself."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.access import lock_as_owner
from clubs.models import Club, Membership, new_invitation
from clubs.names import clean_name, is_same_name
from core.refusals import Invalid
from games.lookup import UnknownGame
from games.models import Game


@transaction.atomic
def rename(owner: Membership, name: str) -> None:
    name, club = clean_name(name), lock_as_owner(owner)
    if name != club.name and any(is_same_name(name, taken) for taken in club.refused_names):
        raise Invalid("name", _("An admin took that name from this club. Choose another."))
    Club.objects.filter(pk=club.pk).update(name=name)


@transaction.atomic
def renew_invitation(owner: Membership) -> None:
    club = lock_as_owner(owner)
    Club.objects.filter(pk=club.pk).update(invitation=new_invitation(), removed_ids=[])


@transaction.atomic
def pin(owner: Membership, game: Game | None) -> None:
    club = lock_as_owner(owner)
    if game and game.is_for_offline:
        raise Invalid(
            "game", _("A puzzle for offline play is never ranked, so it cannot be pinned.")
        )
    # Locked, since a curator may be scheduling the game as a daily just now.
    if game and Game.objects.select_for_update(no_key=True).get(pk=game.pk).is_secret:
        raise UnknownGame
    Club.objects.filter(pk=club.pk).update(pinned=game)


@transaction.atomic
def delete_club(owner: Membership) -> None:
    lock_as_owner(owner).delete()

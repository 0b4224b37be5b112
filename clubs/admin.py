"""Tells an admin who is about to delete an account what becomes of its clubs."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext

from accounts.admin import deletion_planned
from accounts.models import Player
from clubs.succession import successions


@receiver(deletion_planned)
def name_clubs_and_heirs(player: Player, **_: Any) -> list[str]:
    return [
        gettext("Their club “%(club)s” passes to %(heir)s.")
        % {"club": one.club.name, "heir": one.heir_name}
        if one.heir_id
        else gettext("Their club “%(club)s” has no other member, and is deleted.")
        % {"club": one.club.name}
        for one in successions(player)
    ]

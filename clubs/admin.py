"""Tells an admin who is about to delete an account what becomes of its clubs."""

from typing import Any

from django.dispatch import receiver

from accounts.admin import deletion_planned
from accounts.models import Player
from clubs.succession import successions


@receiver(deletion_planned)
def name_clubs_and_heirs(player: Player, **_: Any) -> list[str]:
    return [
        f"Their club “{one.club.name}” passes to {one.heir_name}."
        if one.heir_id
        else f"Their club “{one.club.name}” has no other member, and is deleted."
        for one in successions(player)
    ]

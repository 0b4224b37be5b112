"""A player's settings. Only what they changed is stored, so a new setting needs no migration."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest

from accounts.models import Player
from accounts.players import current_player

DEFAULTS = {
    "theme": "system",
    "keypad_side": "right",
    "show_clock": True,
    "highlight_peers": True,
    "highlight_digits": True,
    "highlight_notes": True,
    "highlight_clashes": True,
    "digit_first": False,
    "clear_notes": True,
}
SWITCHES = [name for name, default in DEFAULTS.items() if isinstance(default, bool)]


def preferences_of(player: Player | None) -> dict[str, Any]:
    return DEFAULTS | (player.preferences if player else {})


@transaction.atomic
def change_preferences(player: Player, changes: dict[str, Any]) -> None:
    player.lock()
    player.refresh_from_db(fields=["preferences"])
    player.preferences |= changes
    player.save(update_fields=["preferences"])


def template_context(request: HttpRequest) -> dict[str, Any]:
    return {"preferences": preferences_of(current_player(request))}

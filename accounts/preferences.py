"""A player's settings. Only what they changed is stored, so a new setting needs no migration.

Beside each stored setting is the time at which it was chosen. A device that was offline sends its
choices late, and they must not replace newer ones.
"""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from accounts.players import current_player

# The language that the browser or program asks for.
AUTOMATIC = "auto"
DEFAULTS = {
    "language": AUTOMATIC,
    "theme": "system",
    "keypad_side": "right",
    "show_clock": True,
    "highlight_peers": True,
    "highlight_digits": True,
    "highlight_notes": True,
    "highlight_clashes": True,
    "digit_first": False,
    "clear_notes": True,
    "auto_candidates": False,
    # Players know it as "Expert tools".
    "marks": False,
    "labels": False,
    "digit_size": "normal",
    "note_size": "normal",
    "relaxed": False,
    # It takes effect only in relaxed games, whose page holds the answer.
    "show_mistakes": True,
}
SIZES = ["small", "normal", "large"]
SWITCHES = [name for name, default in DEFAULTS.items() if isinstance(default, bool)]


def preferences_of(player: Player | None) -> dict[str, Any]:
    stored = player.preferences if player else {}
    chosen = {name: stored.get(name, default) for name, default in DEFAULTS.items()}
    # The host may have stopped offering a language.
    if chosen["language"] not in dict(settings.LANGUAGES):
        chosen["language"] = AUTOMATIC
    return chosen


def choice_times(player: Player | None) -> dict[str, int]:
    """When settings were last chosen, in milliseconds since 1970. Release 1.0.0 kept no times."""
    stored = player.preferences if player else {}
    return {name: stored[_time_key(name)] for name in DEFAULTS if _time_key(name) in stored}


@transaction.atomic
def change_preferences(
    player: Player, changes: dict[str, Any], chosen_at_ms: dict[str, int] | None = None
) -> None:
    """A change without a time is made now. One with a time gives way to a newer choice."""
    player.lock()
    player.refresh_from_db(fields=["preferences"])
    now, known, sent = _now_ms(), choice_times(player), chosen_at_ms or {}
    for name, value in changes.items():
        if name in sent and sent[name] < known.get(name, 0):
            continue
        # A time in the future would shut out every choice until then.
        player.preferences |= {name: value, _time_key(name): min(sent.get(name, now), now)}
    player.save(update_fields=["preferences"])


def template_context(request: HttpRequest) -> dict[str, Any]:
    player = current_player(request)
    return {
        "preferences": preferences_of(player),
        # A template calls this, so only the board pays for it.
        "preference_times": lambda: {"now_ms": _now_ms(), "chosen_at_ms": choice_times(player)},
    }


def _time_key(name: str) -> str:
    return f"{name}_chosen_at_ms"


def _now_ms() -> int:
    return int(timezone.now().timestamp() * 1000)

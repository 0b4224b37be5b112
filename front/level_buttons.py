"""What the buttons that start a game say."""

from typing import Any

from accounts.models import Player
from games.variants import levels_of
from ratings.players import expected_by_level
from solves.models import Attempt, Source
from solves.play.deadline import close_overdue


def open_attempts(player: Player | None) -> list[Attempt]:
    """Of every variant, the latest first."""
    if player is None:
        return []
    attempts = (
        Attempt.objects.resumable()
        .filter(player=player)
        .select_related("game")
        .order_by("-active_at")
    )
    close_overdue(attempts)
    return [attempt for attempt in attempts if attempt.is_open]


def level_buttons(
    player: Player | None, attempts: list[Attempt], variant: str
) -> list[dict[str, Any]]:
    """`expected_ms` is None where it would only be a guess."""
    resumable = {
        attempt.level_id
        for attempt in attempts
        if attempt.source == Source.DEALT
        and attempt.variant == variant
        and not attempt.awaits_choice_of_time
    }
    expected = expected_by_level(player, variant)
    return [
        {
            "name": level.value,
            "label": level.label,
            "expected_ms": expected[level],
            "resumes": level in resumable,
        }
        for level in levels_of(variant)
    ]

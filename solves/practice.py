"""What a practice game is for."""

from typing import NamedTuple

from games.engine.techniques import ALL_TECHNIQUES
from games.learn.names import technique_name
from solves.models import Attempt, Source


class Practised(NamedTuple):
    name: str
    label: str


def practised_technique(attempt: Attempt) -> Practised | None:
    """A practice game is made so that the technique asked for is its hardest."""
    # A new grade may have left the game with a hardest step that has no lesson.
    if attempt.source != Source.PRACTICE or attempt.game.hardest not in ALL_TECHNIQUES:
        return None
    return Practised(attempt.game.hardest, technique_name(attempt.game.hardest))

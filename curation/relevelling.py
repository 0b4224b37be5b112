"""Moves stored games to the level that the saved rules give them, or retires them, in short steps.

The games that are still misplaced are the cursor, so anyone can carry on moving at any time.
"""

from django.db.models import Count, QuerySet

from accounts.models import User
from core.jobs import Kind, State, short_write
from curation.changes import RETIRE
from curation.history import stand_in
from curation.sentences import record
from curation.steps import one_step
from games.engine.levels import LEVELS_OF
from games.models import Game
from games.regrade import CHUNK, misplaced
from games.stock import move_games, site_rules
from solves.models import Attempt

# A move costs by its players, whose best times are worked out again.
ATTEMPTS_A_BATCH = 50


def games_waiting(variant: str) -> int:
    return sum(games.count() for games in misplaced(site_rules(variant), variant).values())


def advance(user: User, variant: str) -> int:
    """Moves the variant's games for one step, and returns how many."""
    return sum(one_step(iter(lambda: _move_batch(user, variant), 0)))


def _move_batch(user: User, variant: str) -> int:
    for level in LEVELS_OF[variant]:
        # The search may read every game, so it comes before the write, which checks again.
        while ids := list(_bound_for(level, variant).values_list("pk", flat=True)[:CHUNK]):
            with short_write():
                if batch := _next_batch(_bound_for(level, variant).filter(pk__in=ids)):
                    move_games([game.pk for game in batch], level, curated=False)
                    record(user, batch, "moved_by_rules", level=level)
                    return len(batch)
    return 0


def _bound_for(level: str, variant: str) -> QuerySet[Game]:
    return misplaced(site_rules(variant), variant)[level]


def _next_batch(games: QuerySet[Game]) -> list[Game]:
    # Locked, so that a level which a curator is setting right now is not overwritten.
    candidates = list(games.select_for_update(no_key=True)[:CHUNK])
    played = Attempt.objects.filter(game__in=candidates).values_list("game")
    attempts = dict(played.annotate(Count("pk")))
    total = 0
    for position, game in enumerate(candidates):
        total += attempts.get(game.pk, 0)
        if total > ATTEMPTS_A_BATCH:
            return candidates[: position or 1]
    return candidates


def _retire_some(user_id: int, game_ids: list[int]) -> State | None:
    # The history needs a user, and a deleted curator's entries go to the stand-in.
    user = User.objects.filter(pk=user_id).first() or stand_in()
    RETIRE.make(user, game_ids[:CHUNK])
    return {"user_id": user_id, "game_ids": game_ids[CHUNK:]} if game_ids[CHUNK:] else None


RETIRE_GAMES = Kind("retire_games", _retire_some)

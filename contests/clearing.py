"""Clears away the contests that nobody played, with their games."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from contests import snapshots
from contests.models import Contest, Entrant
from core.jobs import short_write
from games.models import Game
from solves.models import Seen

UNPLAYED_LIFE = timedelta(days=7)
CLEARED_AT_A_TIME = 10


def clear_unplayed() -> int:
    """Returns how many it found. Each goes in a short write of its own."""
    found = list(_unplayed().values_list("pk", flat=True)[:CLEARED_AT_A_TIME])
    for pk in found:
        with short_write():
            # Checked again under the lock, since its host may have started it meanwhile.
            contest = Contest.objects.select_for_update().filter(pk=pk).first()
            if contest and _unplayed().filter(pk=pk).exists():
                _clear(contest)
    return len(found)


def _unplayed() -> QuerySet[Contest]:
    """A week after it was called off or was due to start, or else after the last arrival."""
    long_ago = timezone.now() - UNPLAYED_LIFE
    entrants = Entrant.objects.filter(contest=OuterRef("pk"))
    return (
        Contest.objects.alias(due=Coalesce("ended_at", "starts_at", "created_at"))
        .filter(due__lt=long_ago, game__played=False, rematch=None)
        .exclude(Exists(entrants.filter(joined_at__gte=long_ago)))
        .exclude(Exists(entrants.filter(attempt__isnull=False)))
    )


def _clear(contest: Contest) -> None:
    contest.delete()
    snapshots.forget(contest.code)
    # The game's link opens when a contest ends, so someone may have printed it since.
    game = Game.objects.filter(pk=contest.game_id)
    if Seen.objects.filter(game=contest.game_id).exists():
        game.update(contest_code="")
    else:
        game.delete()

"""Keeps estimates and ratings current as solves come and go."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from games.models import Game
from games.signals import games_moved
from ratings.belief import is_outlier, tempered, to_log, to_ms
from ratings.calibrate import in_chunks, rejudge
from ratings.known import known
from ratings.models import GameEstimate, Outlier, Rating
from ratings.recount import MANY_SOLVES, recount_game, recount_player
from ratings.store import write_estimate, write_rating
from ratings.suggestions import dismiss
from solves.models import Attempt, Review, Unranked
from solves.signals import solve_recorded, solves_changed


@receiver(solve_recorded)
def learn_from_solve(attempt: Attempt, **_: Any) -> None:
    """Three queries. It starts again if another finish of the game comes between the first two."""
    if not attempt.counts:
        return
    log_ms, written = to_log(attempt.clock_ms), False
    while not written:
        now = known(attempt.player_id, attempt.game_id)
        game = now.game.of_game(now.curve.of_score(attempt.game.score))
        slowness = now.player.of_player()
        taken = tempered(log_ms, game, slowness)
        tally = now.game.plus(taken, slowness)
        written = write_estimate(attempt.game, tally, now.curve, now.game_revision)
    write_rating(attempt.player_id, now.player.plus(taken, game), now.player_revision)
    if is_outlier(log_ms, game, now.player):
        Outlier.objects.create(solve=attempt, expected_ms=to_ms(game.mean + slowness.mean))


@receiver(solves_changed)
def follow_changed_solves(player: Player, **_: Any) -> None:
    """Only a review or a merge changes whether a solve counts, so only those games are recounted.

    An undone rejection leaves no mark on its solve, which is why the rating remembers the games.
    """
    marked = ~Q(review=Review.NONE) | Q(unranked_reason=Unranked.SEEN)
    solves = Attempt.objects.solved().filter(marked, player=player)
    games = set(solves.values_list("game", flat=True))
    recount_player(player)
    rating = Rating.objects.filter(player=player)
    before = rating.values_list("left_out", flat=True).first() or []
    rating.update(left_out=sorted(games))
    for game in Game.objects.filter(pk__in=games.union(before)).order_by("pk"):
        recount_game(game)


@receiver(games_moved)
def follow_moved_games(ids: list[int], **_: Any) -> None:
    for chunk in in_chunks(ids):
        rejudge(chunk)
        # A curator's word stands until there is much more evidence.
        dismiss(*Game.objects.filter(pk__in=chunk, level_curated=True).values_list("pk", flat=True))


@receiver(pre_delete, sender=Player)
def forget_player(instance: Player, **_: Any) -> None:
    solves = Attempt.objects.counted().filter(player=instance)
    if games := list(solves.values_list("game", flat=True)):
        # Afterwards, so that a long history does not hold the database in one transaction.
        transaction.on_commit(partial(_drop_a_solve_of_each, games))


def _drop_a_solve_of_each(game_ids: list[int]) -> None:
    for chunk in in_chunks(game_ids):
        for estimate in GameEstimate.objects.filter(pk__in=chunk).select_related("game"):
            if estimate.solves <= MANY_SOLVES:
                recount_game(estimate.game)
            else:
                row = GameEstimate.objects.filter(pk=estimate.pk)
                row.update(solves=F("solves") - 1, revision=F("revision") + 1)

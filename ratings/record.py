"""Keeps estimates and ratings current as solves come and go."""

from typing import Any

from django.db.models import F, Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.leaving import clear_player, player_leaving
from accounts.models import Player
from core.jobs import Kind, State, delete_some
from games.models import Game
from games.signals import games_moved
from ratings.belief import is_outlier, tempered, to_log, to_ms
from ratings.calibrate import ROWS_AT_A_TIME, in_chunks, rejudge
from ratings.known import known
from ratings.models import GameEstimate, Outlier, Rating, Vote
from ratings.recount import MANY_SOLVES, recount_game, recount_player
from ratings.store import locked_estimates, write_estimate, write_rating
from ratings.suggestions import dismiss
from solves.models import Attempt, Review, Unranked
from solves.signals import solve_recorded, solves_changed, solves_deleted

GAMES_A_STEP = 10
SOLVES_A_STEP = 2000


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
def follow_changed_solves(player: Player, solve_ids: list[int] | None = None, **_: Any) -> None:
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
    games.update(before)
    if solve_ids is not None:
        changed, own = set(solve_ids), Attempt.objects.solved().filter(player=player)
        games &= {game_id for pk, game_id in own.values_list("pk", "game") if pk in changed}
    _RECOUNT.start(game_ids=sorted(games), thorough=True)


@receiver(games_moved)
def follow_moved_games(ids: list[int], **_: Any) -> None:
    for chunk in in_chunks(ids):
        rejudge(chunk)
        # A curator's word stands until there is much more evidence.
        dismiss(*Game.objects.filter(pk__in=chunk, level_curated=True).values_list("pk", flat=True))


@receiver(player_leaving)
def forget_rating(player: Player, **_: Any) -> None:
    Rating.objects.filter(player=player).delete()


@receiver(clear_player)
def delete_some_votes(player: Player, **_: Any) -> bool:
    return delete_some(Vote.objects.filter(player=player), ROWS_AT_A_TIME)


@receiver(solves_deleted)
def follow_deleted_solves(game_ids: list[int], **_: Any) -> None:
    _RECOUNT.start_on_commit(game_ids=sorted(game_ids), thorough=False)


@receiver(pre_delete, sender=Player)
def forget_player(instance: Player, **_: Any) -> None:
    """For a player who is deleted directly, with their solves still there."""
    solves = Attempt.objects.counted().filter(player=instance)
    if game_ids := list(solves.values_list("game", flat=True)):
        follow_deleted_solves(game_ids)


def _recount_some(game_ids: list[int], *, thorough: bool) -> State | None:
    """Unless it is `thorough`, a game with many solves has only its number of them put right."""
    solves_read = done = 0
    for game_id in game_ids[:GAMES_A_STEP]:
        solves = Attempt.objects.counted().filter(game=game_id).count()
        if thorough or solves < MANY_SOLVES:
            if game := Game.objects.filter(pk=game_id).first():
                recount_game(game)
            solves_read += solves
        else:
            _correct_number_of_solves(game_id)
        done += 1
        if solves_read >= SOLVES_A_STEP:
            break
    return {"game_ids": game_ids[done:], "thorough": thorough} if game_ids[done:] else None


def _correct_number_of_solves(game_id: int) -> None:
    # Counted under the lock. A finish that the count misses waits for it, and then adds itself.
    locked_estimates([game_id])
    solves = Attempt.objects.counted().filter(game=game_id).count()
    GameEstimate.objects.filter(pk=game_id).update(solves=solves, revision=F("revision") + 1)


_RECOUNT = Kind("recount_games", _recount_some)

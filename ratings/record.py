"""Keeps estimates and ratings current as solves come and go, and as players are banned."""

from collections import Counter
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from core.jobs import JobType, LongJobType, State
from games.models import Game, Variant
from games.signals import games_moved
from ratings.calibrate import (
    MANY_SOLVES,
    calibrate_variant,
    in_chunks,
    recount_games,
    recount_player,
    rejudge,
)
from ratings.estimates import QUEUE_SOLVES, is_outlier, tempered, to_log, to_ms
from ratings.fit import refit
from ratings.models import GameEstimate, Outlier, Rating
from ratings.store import load_statistics, locked_estimates, write_estimate, write_rating_after
from ratings.suggestions import dismiss
from solves.models import Attempt, ModerationStatus, Source, Unranked
from solves.signals import solve_recorded, solves_changed

LONG_HISTORY = 500
GAMES_A_STEP = 100
SOLVES_A_STEP = 2000

# A smaller share of a variant's solves sways only its own games, which are recounted anyway.
SHARE_WORTH_A_REFIT = 0.001


def expected_ms(attempt: Attempt) -> int:
    """How long its game takes an average player. A guess is 0, against which no solve is fast."""
    now = load_statistics(attempt.variant, game_id=attempt.game_id)
    return 0 if now.is_guess else to_ms(now.belief_about(attempt.game).mean)


@receiver(solve_recorded)
def learn_from_solve(attempt: Attempt, **_: Any) -> None:
    """It starts again if another finish of the game comes between its read and its write."""
    if not attempt.rated:
        return
    log_ms, written = to_log(attempt.clock_ms), False
    while not written:
        now = load_statistics(attempt.variant, attempt.player_id, attempt.game_id)
        game = now.belief_about(attempt.game)
        slowness = now.player.of_player()
        taken = tempered(log_ms, game, slowness)
        tally = now.game.plus(taken, slowness)
        written = write_estimate(attempt.game, tally, now.curve, now.game_revision)
    if tally.solves >= QUEUE_SOLVES and attempt.game.deals_wanted:
        # Dealing moves on. A curator locks the game before its estimate, so this comes afterwards.
        game_row = Game.objects.filter(pk=attempt.game_id)
        transaction.on_commit(lambda: game_row.update(deals_wanted=0), robust=True)
    if attempt.game.variant == Variant.CLASSIC:
        write_rating_after(attempt, now.player, now.player.plus(taken, game), now.player_revision)
    if now.is_guess:
        # The solve is safe by then, and the next one tries again if this fails.
        transaction.on_commit(lambda: calibrate_variant(attempt.game.variant), robust=True)
    elif is_outlier(log_ms, game, now.player):
        Outlier.objects.create(solve=attempt, expected_ms=to_ms(game.mean + slowness.mean))


@receiver(solves_changed)
def follow_changed_solves(player: Player, solve_ids: list[int] | None = None, **_: Any) -> None:
    """A long history takes a transaction of its own, which keeps the caller's short."""
    is_long = Attempt.objects.filter(player=player)[LONG_HISTORY:].exists()
    start = _RATE.start_on_commit if is_long else _RATE.start
    start(player_id=player.pk, solve_ids=solve_ids)


def _rate_again(player_id: int, solve_ids: list[int] | None) -> None:
    """Only a review or a merge changes whether a solve counts, so only those games are recounted.

    An undone rejection leaves no mark on its solve, which is why the rating remembers the games.
    A variant's are in no rating, so each one that may have changed is recounted.
    """
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    if player is None:
        return
    marked = ~Q(review=ModerationStatus.NONE) | Q(unranked_reason=Unranked.SEEN)
    solves = Attempt.objects.solved().filter(player=player)
    is_classic = Q(game__variant=Variant.CLASSIC)
    rows = solves.filter(marked | ~is_classic)
    variants = dict(rows.values_list("game", "game__variant"))
    games = {pk for pk, variant in variants.items() if variant == Variant.CLASSIC}
    others = variants.keys() - games
    recount_player(player)
    rating = Rating.objects.filter(player=player)
    before = rating.values_list("left_out", flat=True).first() or []
    rating.update(left_out=sorted(games))
    games.update(before, others)
    if games and solve_ids is not None:
        changed = set(solve_ids)
        games &= {game_id for pk, game_id in solves.values_list("pk", "game") if pk in changed}
    if games:
        _RECOUNT.start(game_ids=sorted(games), thorough=True)


@receiver(games_moved)
def follow_moved_games(ids: list[int], **_: Any) -> None:
    for chunk in in_chunks(ids):
        rejudge(chunk)
        # A curator's word stands until there is much more evidence.
        dismiss(*Game.objects.filter(pk__in=chunk, level_curated=True).values_list("pk", flat=True))


def forget_rating(player: Player) -> None:
    Rating.objects.filter(player=player).delete()


def follow_deleted_solves(game_ids: list[int]) -> None:
    if game_ids:
        _RECOUNT.start_on_commit(game_ids=sorted(game_ids), thorough=False)


@receiver(pre_delete, sender=Player)
def forget_player(instance: Player, **_: Any) -> None:
    """For a player who is deleted directly, with their solves still there."""
    solves = Attempt.objects.rated().filter(player=instance)
    follow_deleted_solves(list(solves.values_list("game", flat=True)))


def recount_some(game_ids: list[int], *, thorough: bool) -> State | None:
    """Unless it is `thorough`, a game with many solves has only its number of them put right."""
    counts, solves_read, done = _count_solves(game_ids[:GAMES_A_STEP]), 0, []
    for game_id in game_ids[:GAMES_A_STEP]:
        done.append(game_id)
        solves_read += counts[game_id]
        if solves_read >= SOLVES_A_STEP:
            break
    popular = [] if thorough else [pk for pk in done if counts[pk] >= MANY_SOLVES]
    if popular:
        # Counted again under the lock. A finish that the count misses waits, and adds itself.
        locked_estimates(done)
        counts = _count_solves(popular)
    for pk in popular:
        GameEstimate.objects.filter(pk=pk).update(solves=counts[pk], revision=F("revision") + 1)
    recount_games(set(done) - set(popular))
    left = game_ids[len(done) :]
    return {"game_ids": left, "thorough": thorough} if left else None


def _count_solves(game_ids: list[int]) -> Counter[int]:
    solves = Attempt.objects.rated().filter(game__in=game_ids)
    return Counter(dict(solves.values_list("game").annotate(Count("pk"))))


_RATE = JobType("rate_player", _rate_again)

_RECOUNT = JobType("recount_games", recount_some)


def follow_ban(player: Player) -> None:
    _FOLLOW_BAN.start(player_id=player.pk)


def _recount(player_id: int, game_ids: list[int] | None = None) -> State | None:
    """One step. The player's games come first, and then their own rating."""
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    game_ids = game_ids or sorted(_solves_of(player_id).values_list("game", flat=True))
    if left := recount_some(game_ids, thorough=True):
        return {"player_id": player_id, "game_ids": left["game_ids"]}
    if player:
        recount_player(player)
        if variants := _swayed_variants(player_id):
            _REFIT.ask(variants=variants)
    return None


def _swayed_variants(player_id: int) -> list[str]:
    """Through their games, the times have also moved the other solvers' ratings and the curve."""
    totals = dict(GameEstimate.objects.values_list("game__variant").annotate(Sum("solves")))
    own = _solves_of(player_id).values_list("game__variant").annotate(Count("pk"))
    return [name for name, count in own if count >= totals.get(name, 0) * SHARE_WORTH_A_REFIT]


def _refit(asked: list[State]) -> None:
    swayed = {variant for state in asked for variant in state["variants"]}
    if Variant.CLASSIC in swayed:
        refit()
    else:
        for variant in swayed:
            calibrate_variant(variant, afresh=True)


def _solves_of(player_id: int) -> QuerySet[Attempt]:
    """Those that ratings learn from while the player is not banned."""
    return Attempt.objects.counted().filter(player=player_id).exclude(source=Source.CONTEST)


_FOLLOW_BAN = JobType("follow_ban", _recount)

_REFIT = LongJobType("refit", _refit)

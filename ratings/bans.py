"""Takes a banned player's times out of all that was learned, and puts them back afterwards."""

from typing import Any

from django.db.models import Count, QuerySet, Sum
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import listing_changed
from core.jobs import JobType, LongJobType, State
from games.models import Variant
from ratings.calibrate import calibrate_variant
from ratings.fit import refit
from ratings.models import GameEstimate
from ratings.record import recount_some
from ratings.recount import recount_player
from solves.models import Attempt, Source

# A smaller share of a variant's solves sways only its own games, which are recounted anyway.
SHARE_WORTH_A_REFIT = 0.001


@receiver(listing_changed)
def follow_ban(player: Player, ban_changed: bool = False, **_: Any) -> None:
    if ban_changed:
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

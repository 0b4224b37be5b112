"""Asking players whether a game's level was right."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.jobs import delete_some
from core.refusals import Invalid, Refusal
from ratings.calibrate import (
    ROWS_AT_A_TIME,
)
from ratings.models import Verdict, Vote
from solves.models import Attempt
from solves.play.access import own_attempt


class TooEarlyToVote(Refusal):
    status = 409
    code = "attempt_open"
    detail = _("Finish or give up the game before you vote.")


@transaction.atomic
def vote(player: Player, attempt_id: int, verdict: str) -> Attempt:
    """One vote per player and game. Voting again changes it."""
    if verdict not in Verdict.values:
        raise Invalid("verdict", _("Must be one of: %(names)s."), names=", ".join(Verdict.values))
    player.lock()
    attempt = own_attempt(player, attempt_id)
    if attempt.is_open:
        raise TooEarlyToVote
    Vote.objects.update_or_create(player=player, game=attempt.game, defaults={"verdict": verdict})
    return attempt


def verdict_on(attempt: Attempt) -> str | None:
    own = Vote.objects.filter(player=attempt.player_id, game=attempt.game_id)
    return own.values_list("verdict", flat=True).first()


def adopt_votes(guest: Player, player: Player) -> None:
    """Where both voted, the account's vote stands."""
    voted = Vote.objects.filter(player=player).values("game")
    Vote.objects.filter(player=guest).exclude(game__in=voted).update(player=player)


def delete_some_votes(player: Player) -> bool:
    return delete_some(Vote.objects.filter(player=player), ROWS_AT_A_TIME)

"""Gives each player of a contest their one attempt."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from contests.access import find_contest, own_entrant
from contests.ending import GRACE, settle
from contests.models import Contest, Entrant, State
from contests.refusals import ContestOver, NotJoined, NotStarted
from games.models import Game
from solves.models import Attempt
from solves.play.access import own_attempt
from solves.play.start import start_in_contest


def enter(player: Player | None, code: str) -> tuple[Attempt, bool]:
    """The player's attempt, however often they ask, also once it is over. True if it is new."""
    contest = find_contest(code, player)
    if player is None:
        raise NotJoined
    entrant = own_entrant(player, contest)
    if entrant.attempt_id:
        return own_attempt(player, entrant.attempt_id), False
    state = _state_for(entrant, contest)
    if state == State.OVER:
        raise ContestOver
    if state != State.PLAYING:
        raise NotStarted
    return _begin(player, contest)


def _state_for(entrant: Entrant, contest: Contest) -> State:
    """While the others must wait for this player, their rows cannot end it, and are not read."""
    now = timezone.now()
    if contest.starts_at and now >= max(entrant.joined_at, contest.starts_at) + GRACE:
        return settle(contest)
    return contest.state(now)


@transaction.atomic
def _begin(player: Player, contest: Contest) -> tuple[Attempt, bool]:
    """It locks the entrant and not the contest, so that 200 players do not queue for one row.

    Whatever ends the contest locks every entrant first, and so sees this attempt or is seen here.
    """
    player.lock()
    entrant = own_entrant(player, contest, locked=True)
    if entrant.attempt_id:
        return own_attempt(player, entrant.attempt_id), False
    if contest.starts_at is None:
        raise NotStarted
    game = Game.objects.get(pk=contest.game_id)
    # The outcome tells of an end that only another server's clock has reached.
    if entrant.outcome or not game.in_contest:
        raise ContestOver
    entrant.attempt = start_in_contest(player, game, contest.starts_at)
    entrant.save(update_fields=["attempt"])
    return entrant.attempt, True

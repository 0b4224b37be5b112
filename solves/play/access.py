"""Finds a player's own attempt."""

from django.db import connection
from django.http import HttpRequest
from rest_framework.request import Request

from accounts.models import Player
from accounts.players import ensure_player
from core.limits import charge_storage
from core.sql import select_one
from games.models import Game
from solves.models import Attempt
from solves.play.contest import close_overdue
from solves.refusals import AttemptOver, UnknownAttempt

LARGEST_ID = 2**63 - 1  # SQLite raises an error for a larger one.
_OWN_ATTEMPT = """
    solves_attempt JOIN games_game ON games_game.id = game_id
    WHERE solves_attempt.id = %s AND player_id = %s
"""

# An attempt's row, its mark as seen, and their indexes.
ATTEMPT_BYTES = 2000


def own_attempt(player: Player | None, attempt_id: int, *, lock: bool = False) -> Attempt:
    if player is None or attempt_id > LARGEST_ID:
        raise UnknownAttempt
    # SQLite has no row locks. Its transactions lock the whole database.
    has_lock = lock and connection.vendor == "postgresql"
    source = _OWN_ATTEMPT + ("FOR NO KEY UPDATE OF solves_attempt" if has_lock else "")
    row = select_one((Attempt, Game), source, [attempt_id, player.pk])
    if row is None:
        raise UnknownAttempt
    attempt: Attempt = row[0]
    attempt.player, attempt.game = player, row[1]
    close_overdue([attempt])
    return attempt


def lock_open_attempt(player: Player, attempt_id: int) -> Attempt:
    attempt = own_attempt(player, attempt_id, lock=True)
    if not attempt.is_open:
        raise AttemptOver(attempt)
    return attempt


def starter(request: HttpRequest | Request) -> Player:
    """The player, who may be a new guest, if their address may store another attempt."""
    charge_storage(request, ATTEMPT_BYTES)
    return ensure_player(request)

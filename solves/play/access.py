"""Finds a player's own attempts."""

import re

from django.db import connection
from django.http import HttpRequest
from rest_framework.request import Request

from accounts.models import Player
from accounts.players import ensure_player
from core.limits import charge_storage
from core.sql import select_one
from games.lookup import find_game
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
# What the address bar holds during a game and after it.
ATTEMPT_LINK = re.compile(r"/(?:play|result)/([0-9]{1,18})/")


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


def find_linked_game(player: Player | None, text: str) -> Game:
    """By its code or link, or by the address of one of the player's attempts at it."""
    link = ATTEMPT_LINK.search(text)
    return find_game(own_attempt(player, int(link[1])).game.code if link else text)


def recent_attempts(player: Player, most: int) -> list[Attempt]:
    """The latest, one for each game that can be passed on."""
    latest = Attempt.objects.filter(player=player).select_related("game").order_by("-pk")
    latest = latest.exclude(game__status=Game.Status.OFFLINE)
    by_game: dict[int, Attempt] = {}
    for attempt in latest[:most]:
        if not attempt.game.in_contest:
            by_game.setdefault(attempt.game_id, attempt)
    return list(by_game.values())


def starter(request: HttpRequest | Request) -> Player:
    """The player, who may be a new guest, if their address may store another attempt."""
    charge_storage(request, ATTEMPT_BYTES)
    return ensure_player(request)

"""Puts demo players part-way through a game, for `load`. It runs in either release's shell."""

import json
import random
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.test import Client

from accounts.models import User
from benchmarks.load_player import MOVE_SECONDS, MOVES, moves_of
from games.stock import make_game
from solves.models import Attempt
from solves.moves import NewBatch
from solves.play.finish import give_up
from solves.play.save import save_moves
from solves.play.start import deal

# More than the site wants of a level, so that no deal has to make one.
FRESH_GAMES = 300


@transaction.atomic
def seat_players() -> None:
    """Prints each player's session. Their games then end at a steady rate from the first second."""
    for _game in range(FRESH_GAMES):
        make_game("easy", "classic")
    for attempt in Attempt.objects.open().select_related("player"):
        give_up(attempt.player, attempt.pk)
    chance, client, sessions = random.Random(1), Client(), {}
    for user in User.objects.select_related("player").order_by("pk"):
        client.cookies.clear()
        client.force_login(user)
        sessions[user.player.pk] = client.session.session_key
        attempt = deal(user.player, "easy", variant="classic")[0]
        made: Any = moves_of(attempt.game.puzzle)[: chance.randrange(MOVES)]
        save_moves(user.player, attempt.pk, NewBatch(0, "earlier", made))
        began = attempt.clock_at - timedelta(seconds=MOVE_SECONDS * len(made))
        Attempt.objects.filter(pk=attempt.pk).update(clock_at=began, started_at=began)
    print(json.dumps(sessions))


def open_games() -> None:
    """Prints what the database holds of each player's open game."""
    rows = (
        Attempt.objects.open()
        .order_by("player")
        .values_list("player", "pk", "game__puzzle", "revision", "change_count")
    )
    print(json.dumps({player: game for player, *game in rows}))

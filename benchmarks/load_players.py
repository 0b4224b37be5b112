"""Puts demo players part-way through a game, for load.lua. Run inside the site's shell."""

import random
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.test import Client

from accounts.models import User
from games.models import Game
from games.stock import make_game
from solves.models import Attempt
from solves.moves import NewBatch
from solves.play.finish import give_up
from solves.play.save import save_moves
from solves.play.start import deal
from sudokusite.cookies import name_cookies

FRESH_GAMES = 20


@transaction.atomic
def seat_players(turn_seconds: int) -> None:
    """Writes a file for each player, named by their number, and one of every game's answer."""
    folder = Path(settings.DATA_DIR, "players")
    folder.mkdir()
    for _game in range(FRESH_GAMES):
        make_game("easy", "classic")
    games = Game.objects.filter(level="easy").values_list("puzzle", "answer")
    (folder / "answers").write_text("\n".join(map(" ".join, games)))
    for attempt in Attempt.objects.open().select_related("player"):
        give_up(attempt.player, attempt.pk)
    name_cookies()
    chance, client = random.Random(1), Client()
    for number, user in enumerate(User.objects.select_related("player").order_by("pk"), 1):
        client.cookies.clear()
        client.force_login(user)
        session = client.cookies[settings.SESSION_COOKIE_NAME].OutputString(attrs=[])
        game = _start_part_way(user, chance.random(), turn_seconds)
        # The last field is how far into the first turn the player comes in.
        (folder / str(number)).write_text(f"{session} {game} {chance.random():f}")


def _start_part_way(user: User, share: float, turn_seconds: int) -> str:
    """So that games end at a steady rate from the first second."""
    attempt = deal(user.player, "easy", variant="classic")[0]
    puzzle, answer = attempt.game.puzzle, attempt.game.answer
    blanks = [cell for cell, digit in enumerate(puzzle) if digit == "0"]
    filled = blanks[: int(share * len(blanks))]
    batch = NewBatch(
        0, "earlier", [{"cell": at, "digit": int(answer[at]), "t": 0} for at in filled]
    )
    revision, _clock = save_moves(user.player, attempt.pk, batch)
    began = attempt.clock_at - timedelta(seconds=turn_seconds * len(filled))
    Attempt.objects.filter(pk=attempt.pk).update(clock_at=began, started_at=began)
    board = "".join(answer[at] if at in filled else digit for at, digit in enumerate(puzzle))
    return f"{attempt.pk} {revision} {board} {answer}"

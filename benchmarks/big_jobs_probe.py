"""Fills a site for `benchmarks.big_jobs`, and checks it afterwards."""

import json
import secrets
from datetime import timedelta
from itertools import islice, permutations
from random import Random
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Count
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from accounts.players import GUEST_KEY
from games.engine.generator import VERSION
from games.models import Game
from games.stock import generate_game
from leaderboards.models import BestTime
from leaderboards.record import rebuild, recompute
from ratings.fit import refit
from ratings.models import GameEstimate
from solves.models import Attempt, Batch, Seen
from sudokusite.bulk import Table
from sudokusite.cookies import name_cookies

DAYS = 730
ATTEMPT_FIELDS = (
    *("id", "player_id", "game_id", "level_id", "source", "status", "board", "revision"),
    *("clock_ms", "day", "clock_at", "started_at", "active_at", "finished_at"),
)


@transaction.atomic
def fill(solves: int, attempts: int, others: int) -> dict[str, Any]:
    """Everyone's solves are shuffled over two years, so one player's rows lie far apart."""
    random, password = Random(1), secrets.token_urlsafe()
    popular, *games = _make_games(solves + 1)
    leaver = User.objects.create_user("leaver", password=password)
    guest = Player.objects.create()
    plays = [(player, game) for player in (leaver.player, guest) for game in games]
    for number in range(attempts):
        player = User.objects.create_user(f"player{number}").player
        plays += [(player, game) for game in (popular, *random.sample(games, others // attempts))]
    random.shuffle(plays)
    _store_solves(plays, leaver.player, random)
    sum(rebuild())
    refit()
    name_cookies()
    return {
        "game": popular.pk,
        "password": password,
        "sign_up": {"username": "newcomer", "password1": password},
        "leaver_session": _session_cookie(leaver),
        "curator_session": _session_cookie(User.objects.create_superuser("curator")),
        "guest_session": _session_cookie(guest),
    }


def faults() -> list[str]:
    """Where the site differs from one on which the three jobs are done."""
    columns = BestTime.objects.values_list("leaderboard", "player", "solve", "elapsed_ms", "listed")
    kept = set(columns.all())
    with transaction.atomic():
        recompute(list(Player.objects.all()))
    counted = Attempt.objects.counted().values_list("game").annotate(Count("pk"))
    estimated = GameEstimate.objects.exclude(solves=0).values_list("pk", "solves")
    checks = {
        "the leaderboards differ from a recomputation": kept != set(columns.all()),
        "a game's estimate has the wrong number of solves": set(counted) != set(estimated),
        "the game has not moved": not Game.objects.filter(level="hard").exists(),
        "the account is still there": User.objects.named("leaver").exists(),
        "a player with no account is left": Player.objects.filter(user=None).exists(),
    }
    return [fault for fault, found in checks.items() if found]


def _make_games(number: int) -> list[Game]:
    """One easy game with its digits renamed, since generating thousands would take minutes."""
    made, games = generate_game("easy", "classic"), []
    for digits in islice(permutations("123456789"), number):
        renamed = str.maketrans("123456789", "".join(digits))
        puzzle, answer = made.puzzle.translate(renamed), made.answer.translate(renamed)
        game = Game(puzzle=puzzle, answer=answer, level_id="easy", played=True)
        game.score, game.hardest, game.grader_version = made.score, made.hardest, VERSION
        games.append(game)
    return Game.objects.bulk_create(games)


def _store_solves(plays: list[tuple[Player, Game]], logged: Player, random: Random) -> None:
    """The `logged` player's solves have their moves, one to a batch, as the board saves them."""
    attempts, seen = Table(Attempt, ATTEMPT_FIELDS), Table(Seen, ("player_id", "game_id", "at"))
    batches = Table(Batch, ("attempt_id", "revision", "key", "moves"))
    first = timezone.now() - timedelta(DAYS)
    for pk, (player, game) in enumerate(plays, 1):
        moment = first + timedelta(DAYS) * pk / len(plays)
        at = f"{moment:%Y-%m-%d %H:%M:%S}"
        blanks = [cell for cell, given in enumerate(game.puzzle) if given == "0"]
        log = blanks if player == logged else []
        for revision, cell in enumerate(log, 1):
            move = {"cell": cell, "digit": int(game.answer[cell]), "t": 1000 * revision}
            batches.add((pk, revision, f"batch-{revision}", json.dumps([move])))
        solve = (pk, player.pk, game.pk, "easy", "dealt", "solved", game.answer, len(log))
        attempts.add(
            (*solve, random.randrange(60_000, 600_000), f"{moment:%Y-%m-%d}", at, at, at, at)
        )
        seen.add((player.pk, game.pk, at))
    for table in (attempts, seen, batches):
        table.flush()


def _session_cookie(who: User | Player) -> str:
    client = Client()
    if isinstance(who, User):
        client.force_login(who)
    session = client.session
    if isinstance(who, Player):
        session[GUEST_KEY] = who.pk
        session.save()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"

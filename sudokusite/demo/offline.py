"""Made-up relaxed games, and games that were played offline."""

from datetime import datetime
from random import Random

from django.db.models import F

from accounts.models import Player
from games.engine.generator import PATIENCE, generate
from games.models import CODE_ALPHABET, CODE_LENGTH, Game, LevelName, Variant
from games.stock import site_rules, store
from solves.models import MILLISECOND, Attempt, Status, Ticket, Unranked
from solves.offline.arrival import OfflinePlay, receive

OFFLINE_LEVELS = (LevelName.EASY, LevelName.MEDIUM)
MS_A_DIGIT = 8000


def relax_some() -> None:
    """Half of the games with help, which were unranked anyway, become relaxed ones."""
    helped = Attempt.objects.filter(unranked_reason=Unranked.HELP).alias(half=F("pk") % 2)
    helped.filter(half=0).update(relaxed=True, unranked_reason=Unranked.RELAXED)


def play_offline(player: Player, start: datetime, seed: str) -> None:
    """Adds a solve for each of `OFFLINE_LEVELS`, by the way that a device's games arrive."""
    random, issued_at = Random(f"offline:{seed}"), start
    for level in OFFLINE_LEVELS:
        rules = site_rules(Variant.CLASSIC)
        generated = generate(level, f"demo:{seed}:offline", rules, PATIENCE)
        game = store(generated, Game.Status.OFFLINE)[0]
        code = "".join(random.choices(CODE_ALPHABET, k=CODE_LENGTH))
        Game.objects.filter(pk=game.pk).update(code=code, created_at=issued_at)
        ticket = Ticket.objects.create(player=player, game=game, issued_at=issued_at)
        blanks = [cell for cell, given in enumerate(game.puzzle) if given == "0"]
        random.shuffle(blanks)
        moves = [
            {"cell": cell, "digit": int(game.answer[cell]), "t": step * MS_A_DIGIT}
            for step, cell in enumerate(blanks, 1)
        ]
        elapsed_ms = len(blanks) * MS_A_DIGIT
        play = OfflinePlay(
            ticket.token, "demo", Status.SOLVED, game.answer, moves, start, elapsed_ms
        )
        receive(player, play)
        start += elapsed_ms * MILLISECOND

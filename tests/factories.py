"""Players, games and solves for tests, made through the site's own rules."""

from datetime import timedelta
from functools import cache
from itertools import count

from django.contrib.auth.hashers import make_password
from django.db.models import F
from django.utils import timezone

from accounts.models import Player, User
from games import stock
from games.engine.generator import generate
from games.models import VariantLevel
from services.finish import finish
from solves.models import Attempt
from solves.moves import NewBatch
from solves.play.start import deal, start_game

PASSWORD = "nine little boxes"
_generate = cache(generate)
_hash = cache(make_password)
_names = count(1)


def make_player(name=None, password=None, **fields):
    name = User.normalize_username(name or f"player{next(_names)}")
    return User.objects.create(username=name, password=_hash(password), **fields).player


def make_guest():
    return Player.objects.create()


def make_game(level="easy", seed="test", variant="classic", **fields):
    return stock.store(_generate(level, str(seed), variant=variant), **fields)[0]


def set_rules(level, variant="classic", **changes):
    """As a curator's edit would, but without trying the rules out."""
    VariantLevel.objects.fill_in()
    row = VariantLevel.objects.get(variant=variant, level=level)
    for name, value in changes.items():
        setattr(row, name, value)
    row.save()
    return row


def rules_of(level, variant="classic"):
    return next(rules for rules in stock.site_rules(variant) if rules.name == level)


def winning_moves(puzzle, answer):
    blanks = [cell for cell, given in enumerate(puzzle) if given == "0"]
    return [
        {"cell": cell, "digit": int(answer[cell]), "t": 1000 * step}
        for step, cell in enumerate(blanks, 1)
    ]


def start(player, game=None, level="easy", variant="classic"):
    """From the game's link if one is given, else dealt."""
    return (start_game(player, game) if game else deal(player, level, variant=variant))[0]


def wait(attempt, seconds):
    """As if the clock had been running for that much longer."""
    earlier = F("clock_at") - timedelta(seconds=seconds)
    Attempt.objects.filter(pk=attempt.pk).update(clock_at=earlier)


def complete(attempt, seconds=60):
    """Finishes with the right moves, now and in exactly that time."""
    ms = round(seconds * 1000)
    clock = {"completed_ms": ms, "clock_ms": ms, "clock_at": timezone.now()}
    Attempt.objects.filter(pk=attempt.pk).update(**clock)
    attempt.refresh_from_db()
    game = attempt.game
    batch = NewBatch(attempt.revision, "last", winning_moves(game.puzzle, game.answer))
    return finish(attempt.player, attempt.pk, game.answer, batch)


def solve(player, seconds=60, game=None, level="easy", variant="classic"):
    return complete(start(player, game, level, variant), seconds)

"""A site whose schema is older than today's: no preferences, dailies, attempts or clubs."""

from django.core.management import call_command
from django.db import connection

from accounts.models import Player
from clubs.models import Club
from games.models import Level
from sudokusite.backup.schema import Schema
from tests import factories


def make():
    call_command("migrate", "accounts", "0001", verbosity=0)
    call_command("migrate", "games", "0002", verbosity=0)
    models = Schema.of(connection).models
    assert "solves.attempt" not in models
    user = models["accounts.user"].objects.create(username="Ada", name_key="ada")
    assert not hasattr(models["accounts.player"].objects.create(user=user), "preferences")
    models["games.level"].objects.filter(name="easy").update(blanks=40)


def check():
    call_command("migrate", check_unapplied=True, verbosity=0)
    ada = Player.objects.get(user__username="Ada")
    assert ada.preferences == {}
    assert not Club.objects.exists()
    assert Level.objects.count() == 5
    assert factories.solve(ada).game.blanks == 40

"""Dealing moves on from the games that can be judged, and first finishes the other played ones."""

from typing import Any

from django.db import migrations


def mark_games(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(database)
    estimates = apps.get_model("ratings", "GameEstimate").objects.using(database)
    games.filter(played=True).update(deals_wanted=14)
    games.filter(pk__in=estimates.filter(solves__gte=5).values("game")).update(deals_wanted=0)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_deals_wanted"), ("ratings", "0007_one_table_of_calibrations")]

    operations = [migrations.RunPython(mark_games, migrations.RunPython.noop)]

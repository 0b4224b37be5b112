from typing import Any

from django.db import migrations

FIELDS = ("name", "blanks", "tier", "ceiling", "min_score", "max_score")
LEVELS = (
    ("easy", 44, 0, 135, 0, 119),
    ("medium", 52, 0, None, 150, 450),
    ("hard", None, 1, None, 500, 799),
    ("expert", None, 2, None, 800, 1399),
    ("master", None, 3, None, 1400, None),
)


def add_levels(apps: Any, schema_editor: Any) -> None:
    level = apps.get_model("games", "Level")
    for position, values in enumerate(LEVELS):
        level.objects.create(position=position, **dict(zip(FIELDS, values, strict=True)))


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(add_levels, migrations.RunPython.noop)]

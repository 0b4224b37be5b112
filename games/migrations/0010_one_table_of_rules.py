"""Classic's rules move from `Level` to `VariantLevel`, beside those of the other variants."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

RULES = ("blanks", "tier", "ceiling", "min_score", "max_score", "symmetry")
# What releases 1.0.0 and 1.1.0 began with. A level that still has these was never edited.
UNEDITED = {
    "easy": (44, 0, 135, 0, 119, "none"),
    "medium": (52, 0, None, 150, 450, "none"),
    "hard": (None, 1, None, 500, 799, "none"),
    "expert": (None, 2, None, 800, 1399, "none"),
    "master": (None, 3, None, 1400, None, "none"),
}


def copy_classic_rules(apps: Any, _schema_editor: Any) -> None:
    for name, *values in apps.get_model("games", "Level").objects.values_list("name", *RULES):
        apps.get_model("games", "VariantLevel").objects.create(
            key=f"classic-{name}",
            variant="classic",
            name=name,
            edited=tuple(values) != UNEDITED[name],
            **dict(zip(RULES, values, strict=True)),
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0009_contests")]

    operations = [
        migrations.AlterModelOptions(
            name="variantlevel",
            options={"verbose_name": "level rules", "verbose_name_plural": "level rules"},
        ),
        migrations.RemoveField(model_name="variantlevel", name="position"),
        # Before the foreign key: PostgreSQL alters no table that has deferred checks waiting.
        migrations.RunPython(copy_classic_rules),
        migrations.RenameField(model_name="variantlevel", old_name="name", new_name="level"),
        migrations.AlterField(
            model_name="variantlevel",
            name="level",
            field=models.ForeignKey(
                db_index=False,
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.level",
            ),
        ),
        migrations.AddConstraint(
            model_name="variantlevel",
            constraint=models.UniqueConstraint(
                fields=("variant", "level"), name="one_set_of_rules_a_level"
            ),
        ),
        *(migrations.RemoveField(model_name="level", name=name) for name in RULES),
        migrations.AlterModelOptions(
            name="level",
            options={
                "default_permissions": ("view",),
                "ordering": ("position",),
                "verbose_name": "level",
                "verbose_name_plural": "levels",
            },
        ),
    ]

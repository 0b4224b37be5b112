"""The looks of names, filled for existing accounts, and the host's list of words."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts.confusables import skeletons_of


def record_looks(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    look_model = apps.get_model("accounts", "NameLook")
    names = apps.get_model("accounts", "User").objects.using(alias).values_list("pk", "username")
    rows = [
        look_model(user_id=pk, look=look)
        for pk, name in names
        for look in sorted(skeletons_of(name))
    ]
    look_model.objects.using(alias).bulk_create(rows, batch_size=1000)
    # PostgreSQL builds no index on a table whose foreign keys still wait to be checked.
    schema_editor.connection.check_constraints(table_names=[look_model._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_moderation"),
    ]

    operations = [
        migrations.CreateModel(
            name="RefusedWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "word",
                    models.CharField(
                        help_text="New names of players and clubs cannot hold it, in any case, spaced out or in letters that look the same. Existing names stay.",
                        max_length=60,
                        unique=True,
                        verbose_name="word",
                    ),
                ),
                (
                    "anywhere",
                    models.BooleanField(
                        default=False,
                        help_text="Use this with care: “ass” would then refuse “Cassandra”.",
                        verbose_name="also inside other words",
                    ),
                ),
            ],
            options={
                "verbose_name": "refused word",
                "verbose_name_plural": "refused words",
                "ordering": ["word"],
            },
        ),
        migrations.CreateModel(
            name="NameLook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("look", models.TextField()),
                ("claimed", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="looks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["look"], name="names_by_look")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("claimed", True)),
                        fields=("look",),
                        name="one_claim_to_a_look",
                    )
                ],
            },
        ),
        migrations.RunPython(record_looks, migrations.RunPython.noop),
    ]

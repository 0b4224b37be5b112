import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_pins(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    Assignment, Club = (apps.get_model("clubs", name) for name in ("Assignment", "Club"))
    pins = Club.objects.exclude(pinned=None).order_by("pk").values_list("pk", "pinned")
    Assignment.objects.bulk_create(
        (Assignment(club_id=club, game_id=game) for club, game in pins), batch_size=500
    )


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_removed_members"),
        ("game_collections", "0001_initial"),
        ("games", "0011_deals_wanted"),
        ("solves", "0015_attempt_by_finish"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="club",
            options={"permissions": (("make_class", "Can make a class while sign-up is closed"),)},
        ),
        migrations.AddField(
            model_name="club",
            name="kind",
            field=models.CharField(
                choices=[("club", "Club"), ("class", "Class")],
                db_default="club",
                default="club",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="times_shown",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Whether pupils see each other’s times."
            ),
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due", models.DateField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="clubs.club",
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="game_collections.collection",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("collection", None), ("game__isnull", False)),
                            models.Q(("collection__isnull", False), ("game", None)),
                            _connector="OR",
                        ),
                        name="collection_or_game",
                    ),
                    models.UniqueConstraint(fields=("club", "collection"), name="assigned_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("collection", None)),
                        fields=("club",),
                        name="one_pin_a_club",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(default=django.utils.timezone.localdate)),
                (
                    "collection",
                    models.ForeignKey(
                        help_text="It gives the title.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game_collections.collection",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="clubs.membership",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("member", "day", "game"), name="posted_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Reaction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("well_done", "Well done"),
                            ("fast", "So fast"),
                            ("wow", "Wow"),
                            ("love", "Love it"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.membership",
                    ),
                ),
                (
                    "solve",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="solves.attempt",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("member", "solve"), name="reacted_once")
                ],
            },
        ),
        migrations.RunPython(keep_pins, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="club",
            name="pinned",
        ),
    ]

from datetime import UTC, datetime

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def list_earlier_solves(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Stores the job of `ratings.fair_play`, as one that nobody is at work on."""
    database = schema_editor.connection.alias
    solves = apps.get_model("solves", "Attempt").objects.using(database).filter(status="solved")
    if last_id := solves.order_by("-pk").values_list("pk", flat=True).first():
        apps.get_model("core", "Job").objects.using(database).create(
            kind="list_earlier_solves",
            state={"after_id": 0, "last_id": last_id},
            touched_at=datetime(2000, 1, 1, tzinfo=UTC),
        )


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_job"),
        ("solves", "0006_fair_play"),
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="outlier",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("too_fast", "Faster than a person can enter the digits"),
                    ("moves_differ", "The moves do not lead to the board"),
                    ("speed", "Far faster than the game’s expected time"),
                    ("order", "Fast, and the order of the digits looks copied"),
                ],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
        migrations.RunPython(list_earlier_solves, migrations.RunPython.noop),
    ]

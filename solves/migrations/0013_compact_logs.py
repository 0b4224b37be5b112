"""Ended attempts' logs become one row each. Housekeeping does that for those already stored."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.migrations.exceptions import IrreversibleError


def ask_for_compaction(apps: Any, _schema_editor: Any) -> None:
    batches = apps.get_model("solves", "Batch").objects
    if last_id := batches.aggregate(last=models.Max("attempt_id"))["last"]:
        state = {"first_id": 1, "last_id": last_id}
        apps.get_model("core", "Job").objects.create(kind="compact_logs", state=state)


def refuse_to_lose_logs(apps: Any, _schema_editor: Any) -> None:
    if apps.get_model("solves", "CompactLog").objects.exists():
        raise IrreversibleError(
            "Earlier releases cannot read compact logs. Restore a backup from before the upgrade."
        )
    apps.get_model("core", "Job").objects.filter(kind="compact_logs").delete()


class Migration(migrations.Migration):
    dependencies = (("core", "0004_job"), ("solves", "0012_replaced_boards"))

    operations = (
        migrations.CreateModel(
            name="CompactLog",
            fields=[
                (
                    "attempt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="solves.attempt",
                    ),
                ),
                ("keys", models.BinaryField(help_text="A digest of each batch’s id.")),
                (
                    "moves",
                    models.BinaryField(
                        help_text="Each batch’s JSON, with commas between, through zlib."
                    ),
                ),
            ],
        ),
        migrations.RunPython(ask_for_compaction, refuse_to_lose_logs),
    )

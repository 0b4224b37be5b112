from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, F, OuterRef, Q


def mark_brought(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """Those that a player started as their own, or saw as they were stored. Staff import."""
    Attempt, Seen = apps.get_model("solves", "Attempt"), apps.get_model("solves", "Seen")
    own = Attempt.objects.filter(source="own")
    started = Exists(own.filter(player=OuterRef("player"), game=OuterRef("game")))
    Seen.objects.filter(started, game__in=own.values("game")).update(brought=True)
    by_player = Q(player__user=None) | Q(player__user__is_staff=False)
    at_once = F("game__created_at") + timedelta(seconds=2)
    stored = Seen.objects.filter(by_player, game__seed="", game__status="unlisted", at__lt=at_once)
    stored.update(brought=True)


class Migration(migrations.Migration):
    dependencies = [("solves", "0013_compact_logs")]

    operations = [
        migrations.AddField(
            model_name="seen",
            name="brought",
            field=models.BooleanField(
                db_default=False, default=False, help_text="They entered its puzzle themselves."
            ),
        ),
        migrations.RunPython(mark_brought, migrations.RunPython.noop),
    ]

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def unlist_deactivated(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """Release 1.0.0 left deactivated accounts on the leaderboards."""
    players = apps.get_model("accounts", "Player").objects.filter(user__is_active=False)
    players.update(deactivated=True)
    apps.get_model("leaderboards", "BestTime").objects.filter(player__in=players).update(
        listed=False
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_moderation"),
        ("leaderboards", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(unlist_deactivated, migrations.RunPython.noop),
    ]

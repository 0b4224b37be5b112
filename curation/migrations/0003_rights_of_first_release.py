"""Release 1.0.0 gave curators these rights at every start, so any that they lack was taken away."""

from typing import Any

from django.db import migrations

MODELS = {
    "curation": ("importjob", "importtext", "importremark"),
    "games": ("level", "game", "daily"),
    "ratings": ("vote", "gameestimate", "rating", "outlier", "calibration"),
    "solves": ("attempt", "batch", "seen", "challenge", "race"),
}


def note_as_granted(apps: Any, _schema_editor: Any) -> None:
    group = apps.get_model("auth", "Group").objects.filter(name="Curators").first()
    if group is None:
        return
    granted = apps.get_model("curation", "GrantedRight")
    for app, models in MODELS.items():
        rights = apps.get_model("auth", "Permission").objects.filter(
            content_type__app_label=app, content_type__model__in=models
        )
        rows = [granted(group=group, permission=right) for right in rights]
        granted.objects.bulk_create(rows, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = (
        ("contenttypes", "0002_remove_content_type_name"),
        ("curation", "0002_imported_games_and_rights"),
    )

    operations = (migrations.RunPython(note_as_granted, migrations.RunPython.noop),)

"""Gives the bans and renamings that are stored the effects that new ones have."""

from datetime import UTC, datetime

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def refuse_taken_names(apps: Apps, _schema_editor: BaseDatabaseSchemaEditor) -> None:
    clubs = apps.get_model("clubs", "Club").objects
    renamings = apps.get_model("curation", "ClubRenaming").objects
    for club_id, name in list(renamings.values_list("club", "before")):
        clubs.filter(pk=club_id).update(refused_names=[name])


def pass_clubs_on(apps: Apps, _schema_editor: BaseDatabaseSchemaEditor) -> None:
    members = apps.get_model("clubs", "Membership").objects
    shown = members.filter(player__banned=False, player__deactivated=False)
    for owner in list(members.filter(is_owner=True).exclude(pk__in=shown.values("pk"))):
        if heir := shown.filter(club=owner.club_id).order_by("joined_at", "pk").first():
            members.filter(pk=owner.pk).update(is_owner=False)
            members.filter(pk=heir.pk).update(is_owner=True)


def unlearn_banned_times(apps: Apps, _schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Stores the job of `ratings.record` for each, as one that nobody is at work on."""
    banned = apps.get_model("accounts", "Player").objects.filter(banned=True)
    for pk in list(banned.values_list("pk", flat=True)):
        apps.get_model("core", "Job").objects.create(
            kind="follow_ban", state={"player_id": pk}, touched_at=datetime(2000, 1, 1, tzinfo=UTC)
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_names"),
        ("clubs", "0002_refused_names"),
        ("core", "0004_job"),
        ("curation", "0006_reported_nicknames"),
    ]

    operations = [
        migrations.RunPython(refuse_taken_names, migrations.RunPython.noop),
        migrations.RunPython(pass_clubs_on, migrations.RunPython.noop),
        migrations.RunPython(unlearn_banned_times, migrations.RunPython.noop),
    ]

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts.sessions import HASH_PREFIX, hash_key


def hash_session_keys(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    sessions = apps.get_model("sessions", "Session").objects
    keys = sessions.exclude(pk__startswith=HASH_PREFIX).values_list("pk", flat=True)
    with editor.connection.cursor() as cursor:
        if editor.connection.vendor == "sqlite":
            cursor.execute(
                "PRAGMA secure_delete = ON"
            )  # Or the keys stay in the file's free pages.
        cursor.executemany(
            "UPDATE django_session SET session_key = %s WHERE session_key = %s",
            [(hash_key(key), key) for key in keys],
        )
    # These hold the cookies of the last day's log-ins.
    apps.get_model("core", "SentForm").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0003_sent_form"),
        ("sessions", "0001_initial"),
        ("sudokusite", "0001_initial"),
    ]

    operations = [migrations.RunPython(hash_session_keys, migrations.RunPython.noop)]

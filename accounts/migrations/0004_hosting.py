from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def make_key_table(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    # No model, so that the key is in no backup and no dump of the models.
    if editor.connection.vendor == "postgresql":
        editor.execute(
            "CREATE TABLE accounts_secret_key "
            "(id integer PRIMARY KEY CHECK (id = 1), secret text NOT NULL)"
        )


def drop_key_table(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute("DROP TABLE IF EXISTS accounts_secret_key")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_private")]

    operations = [
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("user", None)), fields=["last_visit"], name="idle_guests"
            ),
        ),
        migrations.RunPython(make_key_table, drop_key_table),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sudokusite", "0002_hash_session_keys"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyBackup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(null=True)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("server", models.TextField(default="")),
                ("path", models.TextField(default="")),
                (
                    "tried_at",
                    models.DateTimeField(
                        help_text="The latest try's last sign of life.", null=True
                    ),
                ),
                ("tried_by", models.TextField(default="")),
                ("running", models.BooleanField(default=False)),
                (
                    "failure",
                    models.JSONField(
                        default=dict, help_text="Its `cause`, a `detail`, and any sizes."
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0009_pupils"),
    ]

    operations = [
        migrations.CreateModel(
            name="Card",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="accounts.player",
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        help_text="Its code is stored nowhere.", max_length=64, unique=True
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]

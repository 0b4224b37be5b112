from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_hosting"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="banned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="deactivated",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="must_rename",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="trusted",
            field=models.BooleanField(default=False),
        ),
    ]

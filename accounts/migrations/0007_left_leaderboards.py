from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="left_leaderboards",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]

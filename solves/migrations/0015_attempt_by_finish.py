from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_pupils"),
        ("games", "0011_deals_wanted"),
        ("solves", "0014_seen_brought"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["player", "finished_at"], name="attempt_by_finish"),
        ),
    ]

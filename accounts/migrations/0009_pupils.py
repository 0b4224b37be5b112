from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_token_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="pupil_name",
            field=models.CharField(
                blank=True, db_default="", default="", editable=False, max_length=50
            ),
        ),
    ]

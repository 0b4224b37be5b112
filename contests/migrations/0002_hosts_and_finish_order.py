from django.db import migrations, models

import games.models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="finish_order",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="key",
            field=models.CharField(
                blank=True, help_text="Tells a guest’s repeated Join.", max_length=64
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="stands_in",
            field=models.BooleanField(default=False, help_text="For a host who is away."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="watching",
            field=models.BooleanField(default=False, help_text="A host who does not play."),
        ),
        migrations.AlterField(
            model_name="contest",
            name="series",
            field=models.CharField(
                db_index=True, default=games.models.new_code, editable=False, max_length=10
            ),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("solved", "Solved"),
                    ("playing", "Playing"),
                    ("waiting", "Not started"),
                    ("given_up", "Given up"),
                    ("unranked", "Unranked"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="removed",
            field=models.BooleanField(default=False, help_text="By the host, or from the club."),
        ),
    ]

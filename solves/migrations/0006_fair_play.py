from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("solves", "0005_history_and_reported_time"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="held_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("too_fast", "Faster than a person can enter the digits"),
                    ("moves_differ", "The moves do not lead to the board"),
                    ("speed", "Far faster than the game’s expected time"),
                    ("order", "Fast, and the order of the digits looks copied"),
                ],
                max_length=16,
            ),
        ),
    ]

"""Names the board that a merge closes in a contest."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("solves", "0011_device_record"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="unranked_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("seen", "This game had been seen before."),
                    ("paused", "The game was paused."),
                    ("late", "The finish arrived late, so this time is from the player’s device."),
                    ("help", "Help was used."),
                    ("too_many_moves", "The game had too many moves to record."),
                    ("gave_up", "The game was given up."),
                    ("held", "This time is waiting for an admin to check it."),
                    ("rejected", "An admin did not accept this time."),
                    ("relaxed", "This is a relaxed game."),
                    ("offline", "The game was played offline."),
                    ("stock", "This puzzle is kept for offline play, so it is never ranked."),
                    ("time_up", "The contest ended before the game was finished."),
                    ("replaced", "The player’s other board in this contest was further on."),
                ],
                max_length=16,
            ),
        ),
    ]

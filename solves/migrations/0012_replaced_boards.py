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
                    ("seen", "You had seen this puzzle before."),
                    ("paused", "You paused the game."),
                    ("late", "Your finish arrived late, so this time is from your device."),
                    ("help", "You used help."),
                    ("too_many_moves", "The game had too many moves to record."),
                    ("gave_up", "You gave up."),
                    ("held", "Your time is waiting for a routine check."),
                    ("rejected", "An admin did not accept this time."),
                    ("relaxed", "This is a relaxed game."),
                    ("offline", "You played offline."),
                    ("stock", "This puzzle is kept for offline play, so it is never ranked."),
                    ("time_up", "The contest ended before you finished."),
                    ("replaced", "Your other board was further on, so that one counts."),
                ],
                max_length=16,
            ),
        ),
    ]

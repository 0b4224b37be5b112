from typing import Any

from django.db import migrations, models


def mark_second_goes(apps: Any, _schema_editor: Any) -> None:
    """A streak that a stored second go was part of must not shrink."""
    attempts = apps.get_model("solves", "Attempt").objects
    over_before = attempts.filter(
        player=models.OuterRef("player"),
        game=models.OuterRef("game"),
        finished_at__lte=models.OuterRef("started_at"),
    ).exclude(pk=models.OuterRef("pk"))
    # Only a game that had been seen can have been answered, which spares most rows the search.
    attempts.filter(models.Exists(over_before), unranked_reason="seen").update(second_go=True)
    dailies = attempts.filter(second_go=True, status="solved", daily_date=models.F("day"))
    dailies.update(streak_kept=True)


class Migration(migrations.Migration):
    dependencies = [
        ("solves", "0003_attempt_by_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="second_go",
            field=models.BooleanField(
                default=False,
                help_text="It was started after its player had been shown the answer.",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="streak_kept",
            field=models.BooleanField(
                default=False,
                help_text="A second go that release 1.0.0 counted for its player’s streak.",
            ),
        ),
        migrations.AddField(
            model_name="seen",
            name="with_answer",
            field=models.BooleanField(
                default=False, help_text="They were shown its answer outside an attempt."
            ),
        ),
        migrations.RunPython(mark_second_goes, migrations.RunPython.noop),
    ]

"""The shapes of the games on offer: a challenge and the dailies."""

from typing import Any

from rest_framework import serializers as s

from games.models import LevelName, Variant
from solves.models import Status, Unranked


class RacerSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    username = s.CharField(allow_null=True, help_text="Null for a guest.")
    status = s.ChoiceField(Status.choices)
    elapsed_ms = s.IntegerField(allow_null=True, help_text="Null unless solved.")
    ranked = s.BooleanField()
    unranked_reason = s.ChoiceField(Unranked.choices, allow_null=True, help_text="Null to others.")


class GhostStepSerializer(s.Serializer[Any]):
    t = s.IntegerField(help_text="The game’s clock, in ms.")
    filled = s.IntegerField(help_text="How many blanks the sender had filled from then on.")


class ChallengeSerializer(s.Serializer[Any]):
    token = s.CharField()
    game = s.CharField()
    level = s.ChoiceField(LevelName.choices)
    variant = s.ChoiceField(Variant.choices)
    blanks = s.IntegerField()
    url = s.CharField(help_text="The link to share.")
    text = s.CharField(help_text="A line to send with it.")
    picture = s.CharField(help_text="The address of a PNG with the link’s QR code.")
    sender = RacerSerializer()
    ghost = GhostStepSerializer(many=True)
    results = RacerSerializer(many=True, help_text="Their first goes, the best first.")
    next_page = s.IntegerField(allow_null=True)


class StreakSerializer(s.Serializer[Any]):
    current = s.IntegerField()
    longest = s.IntegerField()


class DailyAttemptSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    status = s.ChoiceField(Status.choices)
    elapsed_ms = s.IntegerField(source="reported_ms")
    second_go = s.BooleanField(help_text="Started with the answer known, so it does not count.")


class OpenDailySerializer(s.Serializer[Any]):
    date = s.DateField(source="attempt.day")
    level = s.ChoiceField(LevelName.choices, source="attempt.level_id")
    attempt = DailyAttemptSerializer()
    saves_streak = s.BooleanField(help_text="Whether a streak ends unless it is solved today.")


class DailyLevelSerializer(s.Serializer[Any]):
    level = s.ChoiceField(LevelName.choices)
    attempt = DailyAttemptSerializer(allow_null=True)
    second_go = DailyAttemptSerializer(allow_null=True, help_text="The latest after `attempt`.")


class DaySerializer(s.Serializer[Any]):
    date = s.DateField()
    playable = s.BooleanField()
    solved = s.IntegerField(help_text="How many of that day’s dailies you have solved.")
    in_streak = s.BooleanField()


class DailiesSerializer(s.Serializer[Any]):
    date = s.DateField()
    today = s.DateField()
    first_date = s.DateField()
    next_in_ms = s.IntegerField(help_text="Until tomorrow’s dailies.")
    streak = StreakSerializer()
    open_daily = OpenDailySerializer(
        allow_null=True, help_text="Yesterday’s, if solving it today makes yesterday count."
    )
    levels = DailyLevelSerializer(many=True)
    days = DaySerializer(many=True, help_text="The month of `date`.")

"""The shapes of the games on offer: a challenge, the dailies and a sheet to print."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from core.api import Flag, Text
from games.lookup import MAX_LINK_LENGTH
from games.models import LevelName, Variant
from games.serializers import ShapeSerializer
from games.variants import LevelNotInVariant, find_level_of
from solves.models import Status, Unranked
from solves.printing import MAX_PAGES, MAX_TITLE_LENGTH, SHEET_SIZES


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


class PrintSerializer(s.Serializer[Any]):
    game = Text(required=False, max_length=MAX_LINK_LENGTH, help_text="A game’s code or link.")
    level = s.ChoiceField(
        LevelName.choices, required=False, help_text="Or unseen games of a level."
    )
    count = s.ChoiceField(SHEET_SIZES, default=1, help_text="How many on a page, with `level`.")
    variant = s.ChoiceField(Variant.choices, required=False, help_text="With `level`.")
    pages = s.IntegerField(min_value=1, max_value=MAX_PAGES, default=1, help_text="With `level`.")
    title = Text(max_length=MAX_TITLE_LENGTH, allow_blank=True, default="")
    name_line = Flag(default=False, help_text="A line for a name on each page.")
    answers = Flag(default=False, help_text="This unranks your open attempts at these games.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("game" in attrs) == ("level" in attrs):
            raise s.ValidationError(_("Give exactly one of: %(names)s.") % {"names": "game, level"})
        if "game" in attrs and ("variant" in attrs or attrs["pages"] > 1):
            raise s.ValidationError(_("A variant and pages go with a level, not with one game."))
        if "level" in attrs:
            try:
                find_level_of(attrs.get("variant", Variant.CLASSIC), attrs["level"])
            except LevelNotInVariant as refusal:
                raise s.ValidationError({"level": str(refusal)}) from refusal
        return attrs


class PrintedGameSerializer(ShapeSerializer):
    code = s.CharField()
    level = s.ChoiceField(LevelName.choices)
    puzzle = s.CharField()
    answer = s.CharField(allow_null=True, help_text="Null without `answers`.")
    url = s.CharField()


class SheetSerializer(s.Serializer[Any]):
    games = PrintedGameSerializer(many=True)
    url = s.CharField(help_text="The pages to print, which open only for you.")

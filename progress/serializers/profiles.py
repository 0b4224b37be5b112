"""The shapes of a profile, a history and a finish's summary."""

from typing import Any

from rest_framework import serializers as s

from games.models import LevelName, Variant
from solves.models import Source, Status, Unranked
from solves.serializers.dailies import StreakSerializer


class LevelFiguresSerializer(s.Serializer[Any]):
    level = s.ChoiceField(LevelName.choices)
    variant = s.ChoiceField(Variant.choices)
    solves = s.IntegerField()
    best_ms = s.IntegerField(allow_null=True, help_text="Of the ranked solves.")
    median_ms = s.IntegerField(allow_null=True)
    recent_ms = s.ListField(child=s.IntegerField(), help_text="The last 100 times, oldest first.")
    trend_ms = s.ListField(child=s.IntegerField(), help_text="The median of 7 around each.")


class ActiveDaySerializer(s.Serializer[Any]):
    date = s.DateField()
    solves = s.IntegerField()


class ProfileSerializer(s.Serializer[Any]):
    username = s.CharField(allow_null=True, help_text="Null for a guest.")
    must_rename = s.BooleanField(help_text="If true, choose a new name with `me/name/`.")
    guest = s.BooleanField()
    private = s.BooleanField()
    left_leaderboards = s.BooleanField()
    solves = s.IntegerField()
    levels = LevelFiguresSerializer(many=True)
    rating = s.IntegerField(allow_null=True, help_text="Null until a ranked solve.")
    streak = StreakSerializer()
    activity = ActiveDaySerializer(many=True, help_text="Days with a solve in the last 20 weeks.")


class HistoryEntrySerializer(s.Serializer[Any]):
    id = s.IntegerField(help_text="The attempt’s.")
    game = s.CharField(allow_null=True, help_text="Its code. Null to others if it is unlisted.")
    level = s.ChoiceField(LevelName.choices)
    variant = s.ChoiceField(Variant.choices)
    status = s.ChoiceField(Status.choices)
    ranked = s.BooleanField()
    unranked_reason = s.ChoiceField(Unranked.choices, allow_null=True, help_text="Null to others.")
    second_go = s.BooleanField(help_text="Started with the answer known, so in no statistic.")
    elapsed_ms = s.IntegerField()
    finished_at = s.DateTimeField(help_text="To others, the start of that day.")
    contest = s.CharField(allow_null=True, help_text="Its contest’s code. Null to others.")
    contest_place = s.IntegerField(allow_null=True, help_text="Null until its contest is over.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"source": s.ChoiceField(Source.choices)}


class HistorySerializer(s.Serializer[Any]):
    results = HistoryEntrySerializer(many=True, source="items")
    next_page = s.IntegerField(allow_null=True, source="next")


class PlayerProfileSerializer(ProfileSerializer):
    history = HistorySerializer()


class ComparisonSerializer(s.Serializer[Any]):
    count = s.IntegerField(help_text="How many times it is compared with.")
    slower = s.IntegerField(help_text="How many of them it beats.")
    best_ms = s.IntegerField(allow_null=True)
    median_ms = s.IntegerField(allow_null=True)


class FinishSummarySerializer(s.Serializer[Any]):
    elapsed_ms = s.IntegerField(source="attempt.clock_ms")
    ranked = s.BooleanField(source="attempt.ranked")
    personal_best = s.BooleanField(source="is_personal_best")
    second_go = s.BooleanField(source="attempt.second_go", help_text="If so, it is not compared.")
    game_rank = s.IntegerField(allow_null=True, help_text="Null if this solve is unranked.")
    level_rank = s.IntegerField(
        source="on_level.rank",
        allow_null=True,
        help_text="Yours, of all time. Null if this solve is unranked.",
    )
    level_rank_ms = s.IntegerField(
        source="on_level.elapsed_ms", allow_null=True, help_text="The time that holds that rank."
    )
    listed = s.BooleanField(
        source="attempt.player.is_listed",
        help_text="If not, the ranks are only what they would be.",
    )
    own = ComparisonSerializer(allow_null=True, help_text="Your earlier solves at this level.")
    others = ComparisonSerializer(allow_null=True, help_text="The rest of the game’s leaderboard.")

"""The shapes of a player's own data."""

from typing import Any

from rest_framework import serializers as s

from clubs.models import MAX_CLUBS
from core.api import Flag, Text
from progress.models import DrillOutcome
from progress.serializers.drills import DrillAnswerSerializer
from solves.serializers.attempts import AttemptSummarySerializer, MoveSerializer


class ExportedAttemptSerializer(AttemptSummarySerializer):
    day = s.DateField()
    helped = s.BooleanField()
    second_go = s.BooleanField(help_text="You had been shown the answer.")
    streak_kept = s.BooleanField(help_text="A second go that still counts for your streak.")
    answer = s.CharField(
        allow_null=True, help_text="Null while it is open, or its contest withholds it."
    )
    moves = MoveSerializer(many=True)


class ExportedAccountSerializer(s.Serializer[Any]):
    username = s.CharField(allow_null=True)
    email = s.CharField(allow_null=True, allow_blank=True)
    guest = s.BooleanField()
    private = s.BooleanField()
    off_leaderboards = s.BooleanField()
    left_leaderboards = s.BooleanField()
    trusted = s.BooleanField()
    banned = s.BooleanField()
    must_rename = s.BooleanField()
    created_at = s.DateTimeField()
    last_visit = s.DateField()
    last_login = s.DateTimeField(allow_null=True)
    tokens_created_at = s.ListField(child=s.DateTimeField())


class ExportedSeenSerializer(s.Serializer[Any]):
    game = s.CharField(allow_null=True, help_text="Null while the game is reserved.")
    at = s.DateTimeField()
    with_answer = s.BooleanField(help_text="You were shown its answer outside an attempt.")


class ExportedVoteSerializer(s.Serializer[Any]):
    game = s.CharField()
    verdict = s.CharField()
    created_at = s.DateTimeField()


class ExportedStockSerializer(s.Serializer[Any]):
    game = s.CharField()
    issued_at = s.DateTimeField(help_text="When a device of yours was given it.")
    attempt = s.IntegerField(allow_null=True, help_text="Null until it comes back played.")


class ExportedChallengeSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    token = s.CharField()
    created_at = s.DateTimeField()


class ExportedRaceSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    against_ms = s.IntegerField()


class ExportedClubSerializer(s.Serializer[Any]):
    code = s.CharField()
    name = s.CharField()
    owner = s.BooleanField()
    joined_at = s.DateTimeField()


class ExportedContestSerializer(s.Serializer[Any]):
    code = s.CharField()
    variant = s.CharField()
    level = s.CharField()
    starts_at = s.DateTimeField(allow_null=True)
    host = s.BooleanField()
    nickname = s.CharField(allow_blank=True, help_text="What you were called as a guest.")
    joined_at = s.DateTimeField()
    left = s.BooleanField()
    watching = s.BooleanField()
    removed = s.BooleanField()
    attempt = s.IntegerField(allow_null=True)
    place = s.IntegerField(allow_null=True, help_text="Null until it is over.")
    points = s.IntegerField()


class ExportedReportSerializer(s.Serializer[Any]):
    kind = s.CharField()
    name = s.CharField(allow_blank=True)
    text = s.CharField(allow_blank=True)
    created_at = s.DateTimeField()


class ExportedDrillSerializer(s.Serializer[Any]):
    round = s.IntegerField()
    number = s.IntegerField()
    technique = s.CharField()
    grid = s.CharField()
    layout = s.CharField(allow_blank=True, help_text="A killer’s cages, each as `sum=cell+cell`.")
    own = s.BooleanField(help_text="It was from one of your games.")
    asked_where = s.BooleanField()
    outcome = s.ChoiceField(DrillOutcome.choices, allow_null=True)
    answer = DrillAnswerSerializer(allow_null=True)
    served_at = s.DateTimeField()
    answered_at = s.DateTimeField(allow_null=True)


class ExportedMissedStepSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    technique = s.CharField()
    grid = s.CharField()
    found_at = s.DateTimeField(allow_null=True, help_text="When its drill was answered rightly.")


class ExportedTechniqueTimesSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    unaided_ms = s.JSONField(help_text="By technique, how long the steps without help took.")
    helped = s.ListField(child=s.CharField(), help_text="The techniques at which you had help.")


class OwnDataSerializer(s.Serializer[Any]):
    format = s.CharField()
    version = s.IntegerField()
    exported_at = s.DateTimeField()
    account = ExportedAccountSerializer()
    settings = s.DictField(help_text="As `me/preferences/` gives them.")
    attempts = ExportedAttemptSerializer(many=True)
    seen = ExportedSeenSerializer(many=True)
    offline_stock = ExportedStockSerializer(many=True)
    challenges = ExportedChallengeSerializer(many=True)
    races = ExportedRaceSerializer(many=True)
    votes = ExportedVoteSerializer(many=True)
    clubs = ExportedClubSerializer(many=True)
    contests = ExportedContestSerializer(many=True)
    reports = ExportedReportSerializer(many=True)
    drills = ExportedDrillSerializer(many=True)
    missed_steps = ExportedMissedStepSerializer(many=True)
    technique_times = ExportedTechniqueTimesSerializer(many=True)


class PrivacySerializer(s.Serializer[Any]):
    private = Flag(required=False, help_text="Hides your profile and replays from others.")
    left_leaderboards = Flag(required=False, help_text="Takes you off every public table.")


class PrivacyStateSerializer(s.Serializer[Any]):
    private = s.BooleanField()
    left_leaderboards = s.BooleanField()


class DeletionSerializer(s.Serializer[Any]):
    password = Text(trim_whitespace=False, required=False, help_text="A guest sends none.")
    delete_clubs = s.ListField(
        child=Text(max_length=64),
        required=False,
        max_length=MAX_CLUBS,
        help_text="Codes of your own clubs. Any other passes to its longest-standing member.",
    )

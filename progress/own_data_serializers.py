"""The shapes of a player's own data: its export, its privacy and its deletion."""

from typing import Any

from rest_framework import serializers as s

from clubs.models import MAX_CLUBS, Reaction
from core.api import Flag, Text
from progress.models import DrillOutcome
from progress.serializers import DrillAnswerSerializer
from solves.serializers.attempts import (
    AttemptSummarySerializer,
    MoveSerializer,
)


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
    pupil_name = s.CharField(allow_null=True, help_text="What a pupil’s class calls them.")
    guest = s.BooleanField()
    rating = s.IntegerField(allow_null=True, help_text="Null until a ranked solve.")
    proven = s.IntegerField(allow_null=True, help_text="The rating as pages show it.")
    private = s.BooleanField()
    off_leaderboards = s.BooleanField()
    left_leaderboards = s.BooleanField()
    trusted = s.BooleanField()
    banned = s.BooleanField()
    must_rename = s.BooleanField()
    created_at = s.DateTimeField()
    last_visit = s.DateField()
    last_login = s.DateTimeField(allow_null=True)
    two_factor = s.BooleanField(help_text="Whether two-factor log-in is on.")
    tokens_created_at = s.ListField(child=s.DateTimeField())
    token_names = s.ListField(child=s.CharField(allow_blank=True), help_text="In the same order.")


class ExportedSeenSerializer(s.Serializer[Any]):
    game = s.CharField(allow_null=True, help_text="Null while the game is reserved.")
    at = s.DateTimeField()
    with_answer = s.BooleanField(help_text="You were shown its answer outside an attempt.")
    brought = s.BooleanField(help_text="You entered its puzzle yourself.")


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


class ExportedPostSerializer(s.Serializer[Any]):
    club = s.CharField()
    game = s.CharField()
    day = s.DateField()
    title = s.CharField(allow_null=True)


class ExportedReactionSerializer(s.Serializer[Any]):
    club = s.CharField()
    attempt = s.IntegerField(help_text="The other member’s solve.")
    kind = s.ChoiceField(Reaction.Kind.choices)


class ExportedCollectionSerializer(s.Serializer[Any]):
    code = s.CharField()
    title = s.CharField()
    author = s.CharField(allow_blank=True)
    note = s.CharField(allow_blank=True)
    created_at = s.DateTimeField()
    changed_at = s.DateTimeField()
    featured_at = s.DateTimeField(allow_null=True)
    games = s.ListField(child=s.CharField())


class ExportedPlaySerializer(s.Serializer[Any]):
    collection = s.CharField()
    attempt = s.IntegerField(help_text="It was started from that collection’s link.")
    anonymous = s.BooleanField(help_text="The collection’s owner is not told whose it is.")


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
    club_posts = ExportedPostSerializer(many=True)
    club_reactions = ExportedReactionSerializer(many=True)
    collections = ExportedCollectionSerializer(many=True)
    collection_plays = ExportedPlaySerializer(many=True)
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

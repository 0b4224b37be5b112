"""The shapes of the clubs' API."""

from typing import Any

from rest_framework import serializers as s

from clubs.models import MAX_NAME_LENGTH, Club, Reaction
from clubs.tables import Stage
from clubs.today import MAX_PUZZLES
from core.api import Text, WholeNumber
from games.models import LevelName, Variant


class ClubNameSerializer(s.Serializer[Any]):
    name = Text(max_length=MAX_NAME_LENGTH)


class NewClubSerializer(ClubNameSerializer):
    kind = s.ChoiceField(Club.Kind.choices, default=Club.Kind.CLUB)


class ClubPinSerializer(s.Serializer[Any]):
    game = Text(required=False, help_text="A game’s code or link.")
    level = s.ChoiceField(LevelName.choices, required=False, help_text="Or a fresh game’s level.")
    variant = s.ChoiceField(Variant.choices, required=False, help_text="With `level`.")


class ClubPostSerializer(s.Serializer[Any]):
    game = Text(help_text="A game’s code or link.")


class ClubReactSerializer(s.Serializer[Any]):
    kind = s.ChoiceField(Reaction.Kind.choices)


class ClubHeirSerializer(s.Serializer[Any]):
    member = WholeNumber(help_text="The `id` of the member who becomes the owner.")


class ClubSummarySerializer(s.Serializer[Any]):
    code = s.CharField(source="club.code")
    name = s.CharField(source="club.name")
    kind = s.ChoiceField(Club.Kind.choices, source="club.kind")
    is_owner = s.BooleanField()
    size = s.IntegerField(help_text="How many members it has.")


class ClubListSerializer(s.Serializer[Any]):
    results = ClubSummarySerializer(many=True)


class ClubMemberSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    username = s.CharField()
    is_owner = s.BooleanField()
    joined_at = s.DateTimeField()


class ClubProgressSerializer(s.Serializer[Any]):
    stage = s.ChoiceField(Stage.choices, source="progress.stage")
    elapsed_ms = s.IntegerField(source="progress.elapsed_ms", allow_null=True)
    ranked = s.BooleanField(source="progress.ranked", help_text="Whether it is a ranked solve.")


class ClubMemberProgressSerializer(ClubProgressSerializer):
    username = s.CharField(source="member.username")


class ClubTimeSerializer(s.Serializer[Any]):
    username = s.CharField(source="member.username")
    elapsed_ms = s.IntegerField(source="progress.elapsed_ms")
    ranked = s.BooleanField(source="progress.ranked")


class ClubPinnedSerializer(s.Serializer[Any]):
    game = s.CharField(source="game.code")
    variant = s.ChoiceField(Variant.choices, source="game.variant")
    level = s.ChoiceField(LevelName.choices)
    stage = s.ChoiceField(Stage.choices, source="mine.stage", help_text="Your own.")
    members = ClubMemberProgressSerializer(many=True, allow_null=True, help_text="For the owner.")
    times = ClubTimeSerializer(many=True, help_text="Who has solved it, those with help last.")


class ClubInvitationSerializer(s.Serializer[Any]):
    token = s.CharField()
    url = s.CharField()


class ClubSerializer(s.Serializer[Any]):
    code = s.CharField()
    name = s.CharField()
    kind = s.ChoiceField(Club.Kind.choices)
    is_owner = s.BooleanField()
    members = ClubMemberSerializer(many=True)
    pinned = ClubPinnedSerializer(allow_null=True)
    invitation = ClubInvitationSerializer(allow_null=True, help_text="For the owner.")


class ClubRowSerializer(s.Serializer[Any]):
    rank = s.IntegerField(allow_null=True, help_text="Null with nothing solved.")
    username = s.CharField(source="member.username")
    solved = s.IntegerField(help_text="Dailies in today’s table, days in the week’s.")
    wins = s.IntegerField(help_text="Best times on puzzles that at least two members solved.")
    timed = s.IntegerField(source="solved", help_text="The same as `solved`.")
    time_ms = s.IntegerField(allow_null=True, help_text="The sum of their times.")


class ClubDailySerializer(ClubProgressSerializer):
    level = s.ChoiceField(LevelName.choices)


class ClubTodayRowSerializer(ClubRowSerializer):
    dailies = ClubDailySerializer(many=True)


class ClubReactionSerializer(ClubReactSerializer):
    name = s.CharField(source="member.username")


class ClubPuzzleTimeSerializer(s.Serializer[Any]):
    name = s.CharField(source="member.username")
    attempt = s.IntegerField(source="progress.solve.pk")
    elapsed_ms = s.IntegerField(source="progress.elapsed_ms")
    paused = s.BooleanField(source="progress.paused")
    helped = s.BooleanField(source="progress.helped")
    reactions = ClubReactionSerializer(many=True)


class ClubPuzzleSerializer(s.Serializer[Any]):
    game = s.CharField(source="game.code")
    variant = s.ChoiceField(Variant.choices, source="game.variant")
    level = s.ChoiceField(LevelName.choices, source="game.level_id")
    pinned = s.BooleanField()
    daily = s.BooleanField(help_text="Whether a member played it as one of today’s dailies.")
    posted_by = s.CharField(source="post.member.username", allow_null=True)
    title = s.CharField(source="post.title", default="", help_text="Its poster’s name for it.")
    stage = s.ChoiceField(Stage.choices, source="mine.stage", help_text="Your own.")
    times = ClubPuzzleTimeSerializer(many=True, help_text="Fastest first, those with help last.")


class ClubTodaySerializer(s.Serializer[Any]):
    date = s.DateField()
    puzzles = ClubPuzzleSerializer(
        many=True, help_text=f"Pinned, posted, dailies, then the most played: up to {MAX_PUZZLES}."
    )
    results = ClubTodayRowSerializer(many=True, help_text="By dailies solved, then by wins.")


class ClubDaySerializer(s.Serializer[Any]):
    date = s.DateField()
    solved = s.BooleanField()
    time_ms = s.IntegerField(allow_null=True, help_text="The day’s best time.")


class ClubWeekRowSerializer(ClubRowSerializer):
    days = ClubDaySerializer(many=True)


class ClubWeekSerializer(s.Serializer[Any]):
    first = s.DateField()
    last = s.DateField()
    results = ClubWeekRowSerializer(many=True, source="rows")

"""Profiles, histories and the summary of a finished attempt, in the API."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player, require_player
from core.refusals import Refusal
from core.schema import PAGE
from games.models import LevelName
from solves.daily_views import StreakSerializer
from solves.models import Source, Status, Unranked
from solves.play.access import own_attempt
from sudokusite.history import FILTERS, history_of
from sudokusite.progress import Progress, find_profile, progress_of
from sudokusite.summary import summary_of

HISTORY_QUERY = [PAGE, *(OpenApiParameter(one.name, enum=list(one.choices)) for one in FILTERS)]


class NotOver(Refusal):
    status = 409
    code = "attempt_open"
    detail = _("This game is not over yet.")


class LevelFiguresSerializer(s.Serializer[Any]):
    level = s.ChoiceField(LevelName.choices)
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
    guest = s.BooleanField()
    private = s.BooleanField()
    solves = s.IntegerField()
    levels = LevelFiguresSerializer(many=True)
    rating = s.IntegerField(allow_null=True, help_text="Null until a ranked solve.")
    streak = StreakSerializer()
    activity = ActiveDaySerializer(many=True, help_text="Days with a solve in the last 20 weeks.")


class HistoryEntrySerializer(s.Serializer[Any]):
    id = s.IntegerField(help_text="The attempt’s.")
    game = s.CharField(allow_null=True, help_text="Its code. Null to others if it is unlisted.")
    level = s.ChoiceField(LevelName.choices)
    status = s.ChoiceField(Status.choices)
    ranked = s.BooleanField()
    unranked_reason = s.ChoiceField(Unranked.choices, allow_null=True)
    second_go = s.BooleanField(help_text="Started with the answer known, so in no statistic.")
    elapsed_ms = s.IntegerField()
    finished_at = s.DateTimeField()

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
    own = ComparisonSerializer(allow_null=True, help_text="Your earlier solves at this level.")
    others = ComparisonSerializer(allow_null=True, help_text="The rest of the game’s leaderboard.")


class Me(APIView):
    @extend_schema(responses=ProfileSerializer)
    def get(self, request: Request) -> Response:
        """Your profile and statistics."""
        return Response(ProfileSerializer(_profile(progress_of(require_player(request)))).data)


class History(APIView):
    @extend_schema(parameters=HISTORY_QUERY, responses=HistorySerializer)
    def get(self, request: Request) -> Response:
        """Your finished games, newest first."""
        history = history_of(require_player(request), request, is_mine=True)
        return Response(HistorySerializer(history).data)


class OnePlayer(APIView):
    @extend_schema(parameters=HISTORY_QUERY, responses=PlayerProfileSerializer)
    def get(self, request: Request, username: str) -> Response:
        """A player’s profile and history. A private one is 403 to everyone else."""
        viewer = current_player(request)
        owner = find_profile(username, viewer)
        history = history_of(owner, request, is_mine=owner == viewer)
        profile = _profile(progress_of(owner)) | {"history": history}
        return Response(PlayerProfileSerializer(profile).data)


class FinishSummary(APIView):
    @extend_schema(responses=FinishSummarySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """How one of your finished attempts compares. One that was given up has no comparisons."""
        attempt = own_attempt(require_player(request), pk)
        if attempt.is_open:
            raise NotOver
        return Response(FinishSummarySerializer(summary_of(attempt)).data)


def _profile(progress: Progress) -> dict[str, Any]:
    player, days = progress.player, sorted(progress.activity.solves.items())
    return {
        "username": player.user.username if player.user else None,
        "guest": player.is_guest,
        "private": player.private,
        "solves": progress.solves,
        "levels": progress.levels,
        "rating": progress.rating,
        "streak": progress.streak,
        "activity": [{"date": day, "solves": solves} for day, solves in days],
    }

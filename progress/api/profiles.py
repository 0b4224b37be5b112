"""Profiles, histories and the summary of a finished attempt, in the API."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.players import current_player, require_player
from core.paging import Page
from core.refusals import Refusal
from core.schema import PAGE
from games.models import LevelName, Variant
from games.serializers import VARIANT_OR_ALL
from games.variants import ALL, listed_variant, require_level_of
from progress.history import FILTERS, Entry, history_of, read_choice
from progress.profiles import Progress, find_profile, progress_of
from progress.serializers.profiles import (
    FinishSummarySerializer,
    HistorySerializer,
    PlayerProfileSerializer,
    ProfileSerializer,
)
from progress.summary import summary_of
from solves.play.access import own_attempt

HISTORY_QUERY = [
    PAGE,
    VARIANT_OR_ALL,
    *(OpenApiParameter(one.name, enum=list(one.choices)) for one in FILTERS),
]


class NotOver(Refusal):
    status = 409
    code = "attempt_open"
    detail = _("This game is not over yet.")


class Me(APIView):
    @extend_schema(parameters=[VARIANT_OR_ALL], responses=ProfileSerializer)
    def get(self, request: Request) -> Response:
        """Your profile and statistics."""
        player = require_player(request)
        progress = progress_of(player, listed_variant(request), player)
        return Response(ProfileSerializer(_profile(progress)).data)


class History(APIView):
    @extend_schema(parameters=HISTORY_QUERY, responses=HistorySerializer)
    def get(self, request: Request) -> Response:
        """Your finished games, newest first."""
        history = _history(require_player(request), request)
        return Response(HistorySerializer(history).data)


class OnePlayer(APIView):
    @extend_schema(parameters=HISTORY_QUERY, responses=PlayerProfileSerializer)
    def get(self, request: Request, username: str) -> Response:
        """A player’s profile and history. A private one is 403 to everyone else."""
        viewer = current_player(request)
        owner = find_profile(username, viewer)
        history = _history(owner, request)
        profile = _profile(progress_of(owner, listed_variant(request), viewer)) | {
            "history": history
        }
        return Response(PlayerProfileSerializer(profile).data)


class FinishSummary(APIView):
    @extend_schema(responses=FinishSummarySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """How one of your finished attempts compares. One that was given up has no comparisons."""
        attempt = own_attempt(require_player(request), pk)
        if attempt.is_open:
            raise NotOver
        return Response(FinishSummarySerializer(summary_of(attempt)).data)


def _history(owner: Player, request: Request) -> Page[Entry]:
    variant, level = listed_variant(request), read_choice(request, "level", LevelName.values)
    if level and variant != ALL:
        require_level_of(variant, level)
    return history_of(owner, request, variant=Variant.CLASSIC)


def _profile(progress: Progress) -> dict[str, Any]:
    player, days = progress.player, sorted(progress.activity.solves.items())
    return {
        "username": player.user.username if player.user else None,
        "guest": player.is_guest,
        "private": player.private,
        "left_leaderboards": player.left_leaderboards,
        "must_rename": player.must_rename,
        "solves": progress.solves,
        "levels": progress.levels,
        "rating": progress.rating,
        "streak": progress.streak,
        "activity": [{"date": day, "solves": solves} for day, solves in days],
    }

"""The API's calls for profiles, a player's own data, reviews and drills."""

from dataclasses import is_dataclass
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.players import current_player, require_player
from core.api import read_body
from core.paging import Page
from core.refusals import Invalid, NotAuthenticated, Refusal
from core.schema import PAGE, refuses
from games.lookup import UnknownTechnique
from games.models import LevelName, Variant
from games.serializers import VARIANT_OR_ALL
from games.variants import ALL, listed_variant, require_level_of
from progress.drills import (
    Answer,
    DrillWithdrawn,
    UnknownDrill,
    answer_drill,
    ask_where,
    describe_round,
    next_drill,
    show_drill,
    start_round,
)
from progress.export import csv_download, json_download
from progress.findings import record
from progress.own_data_serializers import (
    OwnDataSerializer,
    PrivacySerializer,
    PrivacyStateSerializer,
)
from progress.profiles import (
    FILTERS,
    Entry,
    PrivateProfile,
    Progress,
    UnknownPlayer,
    find_profile,
    history_of,
    progress_of,
    read_choice,
    set_privacy,
)
from progress.reviews import review_of, steps_from
from progress.serializers import (
    DrillAnswerSerializer,
    DrillProgressSerializer,
    DrillRoundSerializer,
    FinishSummarySerializer,
    GameReviewSerializer,
    HistorySerializer,
    PlayerProfileSerializer,
    PositionQuerySerializer,
    ProfileSerializer,
    StartRoundSerializer,
    WalkthroughSerializer,
)
from progress.skills import standings, what_next
from progress.summary import summary_of
from solves.play.access import own_attempt
from solves.refusals import UnknownAttempt
from solves.replay import FinishFirst, UnknownReplay, find_replay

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
    @refuses(UnknownPlayer, PrivateProfile)
    def get(self, request: Request, username: str) -> Response:
        """A player’s profile and history. With sign-up closed, you must be logged in."""
        viewer = current_player(request)
        owner = find_profile(username, viewer)
        history = _history(owner, request)
        profile = _profile(progress_of(owner, listed_variant(request), viewer))
        return Response(PlayerProfileSerializer(profile | {"history": history}).data)


class FinishSummary(APIView):
    @extend_schema(responses=FinishSummarySerializer)
    @refuses(UnknownAttempt, NotOver)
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
        "rating": progress.rating and progress.rating.points,
        "streak": progress.streak,
        "activity": [{"date": day, "solves": solves} for day, solves in days],
    }


class Export(APIView):
    open_to_banned = True

    @extend_schema(responses=OwnDataSerializer)
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything that the site holds about you."""
        return json_download(require_player(request))


class ExportSolves(APIView):
    open_to_banned = True

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # No renderer makes the CSV, so DRF would refuse a client that asks for it.
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Your solves, as CSV."""
        return csv_download(require_player(request))


class Privacy(APIView):
    @extend_schema(request=PrivacySerializer, responses=PrivacyStateSerializer)
    def post(self, request: Request) -> Response:
        """Change your privacy choices. It changes those that it names, and gives both."""
        player = require_player(request)
        if player.is_guest:
            raise NotAuthenticated
        body = read_body(PrivacySerializer, request)
        if not body:
            raise Invalid("private", gettext("Send “private”, “left_leaderboards” or both."))
        set_privacy(player, **body)
        return Response(PrivacyStateSerializer(player).data)


class Review(APIView):
    @extend_schema(responses=GameReviewSerializer)
    @refuses(UnknownReplay, FinishFirst)
    def get(self, request: Request, pk: int) -> Response:
        """The techniques, stalls and mistakes of an attempt whose replay you may see."""
        attempt = find_replay(current_player(request), pk)
        review = review_of(attempt)
        record(attempt, review)
        return Response(_plain(review))


class ReviewSteps(APIView):
    @extend_schema(parameters=[PositionQuerySerializer], responses=WalkthroughSerializer)
    @refuses(UnknownReplay, FinishFirst)
    def get(self, request: Request, pk: int) -> Response:
        """The named steps from a position of an attempt to the end.

        Pass any `move` from its review.
        """
        attempt = find_replay(current_player(request), pk)
        query = PositionQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        return Response(_plain(steps_from(attempt, query.validated_data["move"])))


def _plain(value: Any) -> Any:
    """As `dataclasses.asdict`, which copies every number and so costs more than the analysis."""
    if is_dataclass(value):
        return {name: _plain(part) for name, part in vars(value).items()}
    if isinstance(value, list | tuple) and value and is_dataclass(value[0]):
        return [_plain(part) for part in value]
    return value


class DrillProgress(APIView):
    @extend_schema(responses=DrillProgressSerializer)
    def get(self, request: Request) -> Response:
        """How you stand at each technique, and which to practise next."""
        player = current_player(request)
        known = standings(player)
        progress = {"results": known.values(), "practise_next": what_next(player, known)}
        return Response(DrillProgressSerializer(progress).data)


class Rounds(APIView):
    @extend_schema(
        request=StartRoundSerializer,
        responses={200: DrillRoundSerializer, 201: DrillRoundSerializer},
    )
    @refuses(UnknownTechnique)
    def post(self, request: Request) -> Response:
        """Start a round of five drills (201), or resume this technique’s open one (200)."""
        started, new = start_round(request, read_body(StartRoundSerializer, request)["technique"])
        described = describe_round(*next_drill(require_player(request), started.pk))
        return Response(described, status=201 if new else 200)


class NextDrill(APIView):
    @extend_schema(request=None, responses=DrillRoundSerializer)
    @refuses(UnknownDrill)
    def post(self, request: Request, pk: int) -> Response:
        """The round’s unanswered drill. It stays the same until it is answered or shown."""
        return Response(describe_round(*next_drill(require_player(request), pk)))


class AnswerDrill(APIView):
    @extend_schema(request=DrillAnswerSerializer, responses=DrillRoundSerializer)
    @refuses(UnknownDrill, DrillWithdrawn)
    def post(self, request: Request, pk: int) -> Response:
        """Answer a drill with a placement or an elimination. Only the first answer is judged."""
        player = require_player(request)
        body = read_body(DrillAnswerSerializer, request)
        answer = Answer(kind=body["kind"], cell=body["cell"], digit=body["digit"])
        drill = answer_drill(player, pk, answer)
        return Response(describe_round(drill.round, drill))


class WhereToLook(APIView):
    @extend_schema(request=None, responses=DrillRoundSerializer)
    @refuses(UnknownDrill, DrillWithdrawn)
    def post(self, request: Request, pk: int) -> Response:
        """Ask where to look. The drill can still be answered rightly."""
        drill = ask_where(require_player(request), pk)
        return Response(describe_round(drill.round, drill))


class ShowDrill(APIView):
    @extend_schema(request=None, responses=DrillRoundSerializer)
    @refuses(UnknownDrill, DrillWithdrawn)
    def post(self, request: Request, pk: int) -> Response:
        """Give a drill up, and see its step."""
        drill = show_drill(require_player(request), pk)
        return Response(describe_round(drill.round, drill))

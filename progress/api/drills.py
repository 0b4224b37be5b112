"""The drills API, which the drill page uses too."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player, require_player
from core.api import read_body
from progress.drills.answers import Answer, answer_drill, ask_where, show_drill
from progress.drills.rounds import next_drill, start_round
from progress.drills.standing import standings, what_next
from progress.drills.state import describe_round
from progress.serializers.drills import (
    DrillAnswerSerializer,
    DrillProgressSerializer,
    DrillRoundSerializer,
    StartRoundSerializer,
)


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
    def post(self, request: Request) -> Response:
        """Starts a round of five drills (201), or resumes this technique’s open one (200)."""
        started, new = start_round(request, read_body(StartRoundSerializer, request)["technique"])
        described = describe_round(*next_drill(require_player(request), started.pk))
        return Response(described, status=201 if new else 200)


class NextDrill(APIView):
    @extend_schema(request=None, responses=DrillRoundSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The round’s unanswered drill. It stays the same until it is answered or shown."""
        return Response(describe_round(*next_drill(require_player(request), pk)))


class AnswerDrill(APIView):
    @extend_schema(request=DrillAnswerSerializer, responses=DrillRoundSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Judges one placement or elimination. A later answer gets the first one’s outcome."""
        player = require_player(request)
        body = read_body(DrillAnswerSerializer, request)
        answer = Answer(kind=body["kind"], cell=body["cell"], digit=body["digit"])
        drill = answer_drill(player, pk, answer)
        return Response(describe_round(drill.round, drill))


class WhereToLook(APIView):
    @extend_schema(request=None, responses=DrillRoundSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Says where to look. The drill can still be answered rightly."""
        drill = ask_where(require_player(request), pk)
        return Response(describe_round(drill.round, drill))


class ShowDrill(APIView):
    @extend_schema(request=None, responses=DrillRoundSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Gives the drill up, and shows its step."""
        drill = show_drill(require_player(request), pk)
        return Response(describe_round(drill.round, drill))

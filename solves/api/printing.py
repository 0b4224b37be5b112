"""Games to print, through the API."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api import read_body
from solves.printing import choose_games, describe_printed
from solves.serializers.printing import PrintSerializer, SheetSerializer


class Print(APIView):
    @extend_schema(request=PrintSerializer, responses=SheetSerializer)
    def post(self, request: Request) -> Response:
        """Puzzles to print. They are marked as seen, so a later start of one is unranked."""
        games = choose_games(request, read_body(PrintSerializer, request))
        return Response({"games": [describe_printed(request, game) for game in games]})

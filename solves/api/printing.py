"""Games to print, through the API."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api import read_body
from core.links import public_link
from solves.printing import choose_games, describe_printed, sheet_path
from solves.serializers.printing import PrintSerializer, SheetSerializer


class Print(APIView):
    @extend_schema(request=PrintSerializer, responses=SheetSerializer)
    def post(self, request: Request) -> Response:
        """Puzzles to print. They are marked as seen, so a later start of one is unranked."""
        params = read_body(PrintSerializer, request)
        games = choose_games(request, params)
        printed = [describe_printed(request, game, with_answer=params["answers"]) for game in games]
        url = public_link(request, sheet_path(games, params)).url
        return Response({"games": printed, "url": url})

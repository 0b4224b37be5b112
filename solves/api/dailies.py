"""The dailies, through the API."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from core.dates import read_date
from core.schema import DATE
from solves.calendar import dailies_of
from solves.play.clock import report_times
from solves.serializers.dailies import DailiesSerializer


class DailiesView(APIView):
    @extend_schema(parameters=[DATE], responses=DailiesSerializer)
    def get(self, request: Request) -> Response:
        """A day’s dailies, your streak and the month’s calendar."""
        dailies = dailies_of(current_player(request), read_date(request.GET.get("date")))
        report_times(dailies.attempts)
        return Response(DailiesSerializer(dailies).data)

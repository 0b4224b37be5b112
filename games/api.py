"""The list of techniques, through the API."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.learn.catalogue import topics
from games.serializers import TechniquesSerializer


class Techniques(APIView):
    @extend_schema(responses=TechniquesSerializer)
    def get(self, request: Request) -> Response:
        """The solving techniques, easiest first."""
        return Response(TechniquesSerializer({"results": topics()}).data)

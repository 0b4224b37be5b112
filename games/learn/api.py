from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.learn.catalogue import topics


class TechniqueSerializer(s.Serializer[Any]):
    technique = s.CharField(help_text="The name for programs, as in a game’s `hardest`.")
    name = s.CharField(source="lesson.name", help_text="In the request’s language.")
    summary = s.CharField(source="lesson.summary")
    level = s.CharField(help_text="The lowest level whose games may need it.")
    url = s.CharField(help_text="The path of its learn page.")


class TechniquesSerializer(s.Serializer[Any]):
    results = TechniqueSerializer(many=True)


class Techniques(APIView):
    @extend_schema(responses=TechniquesSerializer)
    def get(self, request: Request) -> Response:
        """The solving techniques, easiest first."""
        return Response(TechniquesSerializer({"results": topics()}).data)

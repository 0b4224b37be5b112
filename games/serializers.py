"""The shapes of the list of techniques."""

from typing import Any

from rest_framework import serializers as s


class TechniqueSerializer(s.Serializer[Any]):
    technique = s.CharField(help_text="The name for programs, as in a game’s `hardest`.")
    name = s.CharField(source="lesson.name", help_text="In the request’s language.")
    summary = s.CharField(source="lesson.summary")
    level = s.CharField(help_text="The lowest level whose games may need it.")
    url = s.CharField(help_text="The path of its learn page.")


class TechniquesSerializer(s.Serializer[Any]):
    results = TechniqueSerializer(many=True)

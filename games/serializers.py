"""The shapes of a game’s geometry, and of the list of techniques."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s

from games.models import Variant
from games.variants import ALL

VARIANT = OpenApiParameter("variant", str, enum=Variant.values, default="classic")
VARIANT_OR_ALL = OpenApiParameter("variant", str, enum=[*Variant.values, ALL], default="classic")


class CageSerializer(s.Serializer[Any]):
    sum = s.IntegerField()
    cells = s.ListField(child=s.IntegerField())


class ShapeSerializer(s.Serializer[Any]):
    """What `games.variants.shape_of` gives."""

    variant = s.ChoiceField(Variant.choices)
    size = s.IntegerField(help_text="The highest digit, and the number of cells in a row.")
    regions = s.CharField(help_text="A digit for each cell: its box or region, from 1.")
    cages = CageSerializer(many=True, help_text="Empty but for killer.")


class TechniqueSerializer(s.Serializer[Any]):
    technique = s.CharField(help_text="The name for programs, as in a game’s `hardest`.")
    name = s.CharField(source="lesson.name", help_text="In the request’s language.")
    summary = s.CharField(source="lesson.summary")
    level = s.CharField(help_text="The lowest level whose games may need it.")
    url = s.CharField(help_text="The path of its learn page.")


class TechniquesSerializer(s.Serializer[Any]):
    results = TechniqueSerializer(many=True)

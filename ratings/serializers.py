"""The shapes of votes and the table of ratings."""

from typing import Any

from rest_framework import serializers as s

from ratings.models import Verdict


class VoteSerializer(s.Serializer[Any]):
    verdict = s.ChoiceField(Verdict.choices)


class RatedPlayerSerializer(s.Serializer[Any]):
    rank = s.IntegerField()
    username = s.CharField(
        source="who.name", allow_null=True, help_text="Null for a guest’s own place."
    )
    rating = s.IntegerField(source="points", help_text="1500 is average, and more is faster.")
    proven = s.IntegerField(source="table_points", help_text="The rating less its uncertainty.")
    solves = s.IntegerField()


class RatingTableSerializer(s.Serializer[Any]):
    results = RatedPlayerSerializer(many=True)
    me = RatedPlayerSerializer(allow_null=True)
    next_page = s.IntegerField(source="page.next", allow_null=True)

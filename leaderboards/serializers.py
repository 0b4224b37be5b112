"""The shapes of a leaderboard."""

from typing import Any

from rest_framework import serializers as s


class PlaceSerializer(s.Serializer[Any]):
    rank = s.IntegerField()
    username = s.CharField(allow_null=True, help_text="Null for a guest’s own place.")
    elapsed_ms = s.IntegerField()


class LeaderboardSerializer(s.Serializer[Any]):
    results = PlaceSerializer(many=True)
    me = PlaceSerializer(allow_null=True, help_text="For a guest, the place they would take.")
    me_listed = s.BooleanField(
        allow_null=True,
        help_text="If false, `me` is a place that you would take, and is another’s.",
    )
    around_me = PlaceSerializer(many=True, help_text="`me` between its neighbours.")
    next_page = s.IntegerField(allow_null=True)

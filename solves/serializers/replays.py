"""The shapes of a replay."""

from typing import Any

from rest_framework import serializers as s

from games.serializers import ShapeSerializer
from solves.serializers.attempts import HintSerializer, MoveSerializer


class StallSerializer(s.Serializer[Any]):
    from_ms = s.IntegerField()
    to_ms = s.IntegerField()
    board = s.CharField()
    hint = HintSerializer(help_text="The step that was available.")


class ReplaySerializer(ShapeSerializer):
    username = s.CharField(allow_null=True)
    game = s.CharField()
    puzzle = s.CharField()
    elapsed_ms = s.IntegerField()
    moves = MoveSerializer(many=True)
    stall = StallSerializer(allow_null=True, help_text="The longest wait between two digits.")

"""The shapes of a game, and of a puzzle that a player enters."""

from typing import Any

from rest_framework import serializers as s

from core.api import Text
from games.models import LevelName


class GameSerializer(s.Serializer[Any]):
    code = s.CharField()
    level = s.ChoiceField(LevelName.choices)
    score = s.IntegerField()
    hardest = s.CharField()
    blanks = s.IntegerField()
    solvers = s.IntegerField(help_text="How many are on its leaderboard.")
    expected_ms = s.IntegerField(help_text="How long it should take you.")
    url = s.CharField(help_text="The link to share.")


class PuzzleSerializer(s.Serializer[Any]):
    puzzle = Text(trim_whitespace=False, help_text="One puzzle, as 81 cells, nine rows or a link.")

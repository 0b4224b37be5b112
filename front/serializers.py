"""The shapes of a game, and of a puzzle that a player enters."""

from typing import Any

from rest_framework import serializers as s

from core.api import Text
from games.models import LevelName, Variant


class GameSerializer(s.Serializer[Any]):
    code = s.CharField()
    variant = s.ChoiceField(Variant.choices)
    level = s.ChoiceField(LevelName.choices)
    score = s.IntegerField()
    hardest = s.CharField()
    blanks = s.IntegerField()
    solvers = s.IntegerField(help_text="How many are on its leaderboard.")
    expected_ms = s.IntegerField(help_text="How long it should take you.")
    expected_is_guess = s.BooleanField(
        help_text="While a variant has too few solves to tell, `expected_ms` is 0."
    )
    url = s.CharField(help_text="The link to share.")


class PuzzleSerializer(s.Serializer[Any]):
    puzzle = Text(
        trim_whitespace=False,
        help_text="One puzzle, as cells, rows, a link, a Solo game ID or JSON.",
    )
    variant = s.ChoiceField(
        Variant.choices,
        required=False,
        allow_null=True,
        help_text="Where the text does not show it, as with the 81 cells of a diagonal.",
    )
    as_help = s.BooleanField(
        default=False,
        help_text="Goes on after a 409 `counts_as_help`, and unranks the attempt that it named.",
    )

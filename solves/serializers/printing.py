"""The shapes of a wish to print, and of its sheet."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from core.api import Text
from games.lookup import MAX_LINK_LENGTH
from games.models import LevelName
from solves.printing import SHEET_SIZES


class PrintSerializer(s.Serializer[Any]):
    game = Text(required=False, max_length=MAX_LINK_LENGTH, help_text="A game’s code or link.")
    level = s.ChoiceField(
        LevelName.choices, required=False, help_text="Or unseen games of a level."
    )
    count = s.ChoiceField(SHEET_SIZES, default=1, help_text="How many, with `level`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("game" in attrs) == ("level" in attrs):
            raise s.ValidationError(_("Give exactly one of: %(names)s.") % {"names": "game, level"})
        return attrs


class PrintedGameSerializer(s.Serializer[Any]):
    code = s.CharField()
    level = s.ChoiceField(LevelName.choices)
    puzzle = s.CharField()
    url = s.CharField()


class SheetSerializer(s.Serializer[Any]):
    games = PrintedGameSerializer(many=True)

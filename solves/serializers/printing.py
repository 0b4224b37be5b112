"""The shapes of a request to print, and of its sheet."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from core.api import Flag, Text
from games.lookup import MAX_LINK_LENGTH
from games.models import LevelName, Variant
from games.serializers import ShapeSerializer
from games.variants import LevelNotInVariant, find_level_of
from solves.printing import MAX_PAGES, MAX_TITLE_LENGTH, SHEET_SIZES


class PrintSerializer(s.Serializer[Any]):
    game = Text(required=False, max_length=MAX_LINK_LENGTH, help_text="A game’s code or link.")
    level = s.ChoiceField(
        LevelName.choices, required=False, help_text="Or unseen games of a level."
    )
    count = s.ChoiceField(SHEET_SIZES, default=1, help_text="How many on a page, with `level`.")
    variant = s.ChoiceField(Variant.choices, required=False, help_text="With `level`.")
    pages = s.IntegerField(min_value=1, max_value=MAX_PAGES, default=1, help_text="With `level`.")
    title = Text(max_length=MAX_TITLE_LENGTH, allow_blank=True, default="")
    name_line = Flag(default=False, help_text="A line for a name on each page.")
    answers = Flag(default=False, help_text="This unranks your open attempts at these games.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("game" in attrs) == ("level" in attrs):
            raise s.ValidationError(_("Give exactly one of: %(names)s.") % {"names": "game, level"})
        if "game" in attrs and ("variant" in attrs or attrs["pages"] > 1):
            raise s.ValidationError(_("A variant and pages go with a level, not with one game."))
        if "level" in attrs:
            try:
                find_level_of(attrs.get("variant", Variant.CLASSIC), attrs["level"])
            except LevelNotInVariant as refusal:
                raise s.ValidationError({"level": str(refusal)}) from refusal
        return attrs


class PrintedGameSerializer(ShapeSerializer):
    code = s.CharField()
    level = s.ChoiceField(LevelName.choices)
    puzzle = s.CharField()
    answer = s.CharField(allow_null=True, help_text="Null without `answers`.")
    url = s.CharField()


class SheetSerializer(s.Serializer[Any]):
    games = PrintedGameSerializer(many=True)
    url = s.CharField(help_text="The pages to print, which open only for you.")

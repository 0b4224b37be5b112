"""The shapes of a collection, and of a sheet to print."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from core.api import Flag, Text
from game_collections.models import MAX_GAMES, MAX_NOTE_LENGTH, MAX_TITLE_LENGTH
from game_collections.printing import MAX_PAGES, SHEET_SIZES
from games.lookup import MAX_LINK_LENGTH
from games.models import LevelName, Variant
from games.serializers import ShapeSerializer
from games.variants import LevelNotInVariant, find_level_of
from solves.models import Status


class NewCollectionSerializer(s.Serializer[Any]):
    title = Text(max_length=MAX_TITLE_LENGTH)
    author = Text(max_length=MAX_TITLE_LENGTH, allow_blank=True, default="")
    note = Text(max_length=MAX_NOTE_LENGTH, allow_blank=True, default="")
    games = s.ListField(
        child=Text(max_length=MAX_LINK_LENGTH),
        min_length=1,
        max_length=MAX_GAMES,
        help_text="Codes or links, in order. One that is repeated keeps its first place.",
    )


class CollectionSummarySerializer(s.Serializer[Any]):
    code = s.CharField()
    url = s.CharField(help_text="The link to share.")
    title = s.CharField()
    author = s.CharField(allow_blank=True)
    note = s.CharField(allow_blank=True)
    featured = s.BooleanField()
    size = s.IntegerField(help_text="How many games it holds.")


class CollectionListSerializer(s.Serializer[Any]):
    results = CollectionSummarySerializer(many=True)
    next_page = s.IntegerField(allow_null=True)


class CollectedGameSerializer(s.Serializer[Any]):
    code = s.CharField()
    variant = s.ChoiceField(Variant.choices)
    level = s.ChoiceField(LevelName.choices)
    status = s.ChoiceField(Status.choices, allow_null=True, help_text="Of your own go at it.")
    started = s.IntegerField(
        allow_null=True, help_text="For its owner: how many others started it from the collection."
    )
    solved = s.IntegerField(allow_null=True, help_text="How many of those solved it.")


class CollectionSerializer(CollectionSummarySerializer):
    is_owner = s.BooleanField()
    games = CollectedGameSerializer(many=True)


class PrintSerializer(s.Serializer[Any]):
    game = Text(required=False, max_length=MAX_LINK_LENGTH, help_text="A game’s code or link.")
    collection = Text(
        required=False, max_length=MAX_LINK_LENGTH, help_text="Or a collection’s code or link."
    )
    level = s.ChoiceField(
        LevelName.choices, required=False, help_text="Or unseen games of a level."
    )
    count = s.ChoiceField(SHEET_SIZES, default=1, help_text="How many on a page.")
    variant = s.ChoiceField(Variant.choices, required=False, help_text="With `level`.")
    pages = s.IntegerField(min_value=1, max_value=MAX_PAGES, default=1, help_text="With `level`.")
    title = Text(max_length=MAX_TITLE_LENGTH, allow_blank=True, default="")
    name_line = Flag(default=False, help_text="A line for a name on each page.")
    answers = Flag(default=False, help_text="This unranks your open attempts at these games.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        ways = ("game", "collection", "level")
        if sum(way in attrs for way in ways) != 1:
            raise s.ValidationError(
                _("Give exactly one of: %(names)s.") % {"names": ", ".join(ways)}
            )
        if "level" not in attrs and ("variant" in attrs or attrs["pages"] > 1):
            raise s.ValidationError(_("A variant and pages go with a level only."))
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
    collection = s.CharField(allow_null=True, help_text="Its code. One game alone has none.")

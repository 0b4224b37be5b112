"""The shapes of the offline stock, and of a game that comes back from it."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from core.api import Text, WholeNumber
from games.models import LevelName
from games.serializers import ShapeSerializer
from solves.models import OPEN, Status
from solves.moves import MAX_ATTEMPT_CHANGES, MAX_KEY_LENGTH
from solves.offline.stock import MAX_HELD
from solves.serializers.attempts import MoveSerializer, OwnHelpSerializer


class HeldStockSerializer(s.Serializer[Any]):
    held = s.ListField(
        child=Text(max_length=64),
        max_length=MAX_HELD,
        required=False,
        help_text="The tickets of the games that the device holds and has not started.",
    )


class StockGameSerializer(ShapeSerializer):
    ticket = s.CharField(help_text="Send it back with the game once that is over.")
    game = s.CharField(help_text="The game’s code.")
    level = s.ChoiceField(LevelName.choices)
    puzzle = s.CharField()
    answer = s.CharField()


class StockSerializer(s.Serializer[Any]):
    owner = s.CharField(help_text="Stands for the player whose tickets these are.")
    games = StockGameSerializer(many=True, help_text="Those to add.")
    spent = s.ListField(child=s.CharField(), help_text="Those of `held` that you cannot play.")
    complete = s.BooleanField(help_text="If false, more games are due: ask again.")


class OfflinePlaySerializer(OwnHelpSerializer):
    ticket = Text(max_length=64)
    key = Text(max_length=MAX_KEY_LENGTH, help_text="Your id for this play. It is stored once.")
    status = s.ChoiceField(Status.choices, help_text="`solved` or `given_up`.")
    board = Text(max_length=81)
    started_at = s.DateTimeField()
    finished_at = s.DateTimeField(required=False, help_text="By default, the start plus the time.")
    elapsed_ms = WholeNumber(help_text="The device’s time, less pauses.")

    def validate_status(self, status: str) -> str:
        if status in OPEN:
            raise s.ValidationError(_("Send an offline game once it is solved or given up."))
        return status


class OfflineGameSerializer(OfflinePlaySerializer):
    """A stock game that is over, with all its moves."""

    moves = s.ListField(child=MoveSerializer(), max_length=MAX_ATTEMPT_CHANGES)

"""The shapes of a challenge."""

from typing import Any

from rest_framework import serializers as s

from games.models import LevelName, Variant
from solves.models import Status, Unranked


class RacerSerializer(s.Serializer[Any]):
    attempt = s.IntegerField()
    username = s.CharField(allow_null=True, help_text="Null for a guest.")
    status = s.ChoiceField(Status.choices)
    elapsed_ms = s.IntegerField(allow_null=True, help_text="Null unless solved.")
    ranked = s.BooleanField()
    unranked_reason = s.ChoiceField(Unranked.choices, allow_null=True, help_text="Null to others.")


class GhostStepSerializer(s.Serializer[Any]):
    t = s.IntegerField(help_text="The game’s clock, in ms.")
    filled = s.IntegerField(help_text="How many blanks the sender had filled from then on.")


class ChallengeSerializer(s.Serializer[Any]):
    token = s.CharField()
    game = s.CharField()
    level = s.ChoiceField(LevelName.choices)
    variant = s.ChoiceField(Variant.choices)
    blanks = s.IntegerField()
    url = s.CharField(help_text="The link to share.")
    text = s.CharField(help_text="A line to send with it.")
    picture = s.CharField(help_text="The address of a PNG with the link’s QR code.")
    sender = RacerSerializer()
    ghost = GhostStepSerializer(many=True)
    results = RacerSerializer(many=True, help_text="Their first goes, the best first.")
    next_page = s.IntegerField(allow_null=True)

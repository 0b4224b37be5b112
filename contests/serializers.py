"""The shapes of the contest calls. Replies are built in `polling`: these only document them."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers as s

from contests.making import MAX_MINUTES
from contests.models import DEFAULT_MINUTES, Outcome, State
from core.api import Flag, Text, WholeNumber
from games.models import LevelName, Variant


class Moment(s.DateTimeField):
    def to_internal_value(self, value: Any) -> datetime:
        if not isinstance(value, str):
            raise s.ValidationError(_("Must be a time such as 2030-01-31T19:00:00Z."))
        return super().to_internal_value(value)


class ContestJoinSerializer(s.Serializer[Any]):
    nickname = Text(
        max_length=150, allow_blank=True, default="", help_text="A guest must give one."
    )


class NewContestSerializer(ContestJoinSerializer):
    level = s.ChoiceField(LevelName.choices)
    variant = s.ChoiceField(Variant.choices, default=Variant.CLASSIC.value)
    minutes = WholeNumber(min_value=1, max_value=MAX_MINUTES, default=DEFAULT_MINUTES)
    starts_at = Moment(
        allow_null=True, default=None, help_text="Without an offset, it is in the site’s zone."
    )
    club = Text(max_length=64, required=False, help_text="Your club’s code: for members only.")
    key = Text(max_length=64, default="", help_text="Send the same again to get the same contest.")
    watch = Flag(default=False, help_text="Host it without playing.")


class ContestRemoveSerializer(s.Serializer[Any]):
    id = WholeNumber(min_value=1, max_value=2**63 - 1, help_text="Of a row in the standings.")


class ContestStandingSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    name = s.CharField()
    guest = s.BooleanField()
    place = s.IntegerField(allow_null=True, help_text="From the start. Ties share one.")
    status = s.ChoiceField(Outcome.choices, help_text="`waiting` has not opened the game.")
    filled = s.IntegerField(help_text="How many blanks hold a digit, right or wrong.")
    elapsed_ms = s.IntegerField(
        allow_null=True, help_text="Of a solve, unless its player is deleted."
    )
    time = s.CharField(allow_null=True, help_text="The same to read, with tenths if it is close.")
    points = s.IntegerField(help_text="For this round. 0 until it is over.")
    total_points = s.IntegerField(help_text="With those of earlier rounds.")
    right = s.IntegerField(allow_null=True, help_text="Once it is over.")
    attempt = s.IntegerField(allow_null=True, help_text="Once it is over.")
    has_review = s.BooleanField(
        help_text="Whether that attempt opens for you, if you `can_review`."
    )


class ContestTotalSerializer(s.Serializer[Any]):
    name = s.CharField()
    points = s.IntegerField()


class ContestSerializer(s.Serializer[Any]):
    code = s.CharField()
    url = s.CharField(help_text="The link to share.")
    state = s.ChoiceField(State.choices)
    now_ms = s.IntegerField(help_text="The server’s clock, in milliseconds since 1970.")
    starts_at_ms = s.IntegerField(allow_null=True, help_text="When the countdown ends.")
    ends_at_ms = s.IntegerField(allow_null=True)
    variant = s.ChoiceField(Variant.choices)
    level = s.ChoiceField(LevelName.choices)
    minutes = s.IntegerField()
    blanks = s.IntegerField(allow_null=True, help_text="From the start.")
    round = s.IntegerField(help_text="1, and one more for each rematch.")
    members_only = s.BooleanField()
    cancelled = s.BooleanField(help_text="It was ended before it began.")
    max_players = s.IntegerField()
    host = s.IntegerField(allow_null=True, help_text="The id of the host’s row, if they play.")
    host_away = s.BooleanField(help_text="If so, `host` and `is_host` tell who stands in.")
    rematch = s.CharField(allow_null=True, help_text="Its code.")
    is_host = s.BooleanField()
    can_start = s.BooleanField()
    can_end = s.BooleanField()
    can_review = s.BooleanField(help_text="It is over, and you have played its game.")
    watching = s.BooleanField(help_text="You host it without playing.")
    removed = s.BooleanField(help_text="The host has removed you.")
    me = s.IntegerField(allow_null=True, help_text="The id of your row.")
    attempt = s.IntegerField(allow_null=True, help_text="Yours, once you have opened the game.")
    series = ContestTotalSerializer(many=True, help_text="A rematch’s totals, between games.")
    standings = ContestStandingSerializer(many=True, help_text="The best first.")

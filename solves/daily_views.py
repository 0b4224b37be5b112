"""The dailies, on a page and through the API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import WEEKDAYS_ABBR
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from core.dates import read_date
from core.schema import DATE
from games.models import LevelName
from solves.calendar import dailies_of
from solves.models import Status
from solves.play.clock import report_times


class StreakSerializer(s.Serializer[Any]):
    current = s.IntegerField()
    longest = s.IntegerField()


class DailyAttemptSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    status = s.ChoiceField(Status.choices)
    elapsed_ms = s.IntegerField(source="reported_ms")
    second_go = s.BooleanField(help_text="Started with the answer known, so it does not count.")


class OpenDailySerializer(s.Serializer[Any]):
    date = s.DateField(source="attempt.day")
    level = s.ChoiceField(LevelName.choices, source="attempt.level_id")
    attempt = DailyAttemptSerializer()
    saves_streak = s.BooleanField(help_text="Whether a streak ends unless it is solved today.")


class DailyLevelSerializer(s.Serializer[Any]):
    level = s.ChoiceField(LevelName.choices)
    attempt = DailyAttemptSerializer(allow_null=True)
    second_go = DailyAttemptSerializer(allow_null=True, help_text="The latest after `attempt`.")


class DaySerializer(s.Serializer[Any]):
    date = s.DateField()
    playable = s.BooleanField()
    solved = s.IntegerField(help_text="How many of that day’s dailies you have solved.")
    in_streak = s.BooleanField()


class DailiesSerializer(s.Serializer[Any]):
    date = s.DateField()
    today = s.DateField()
    first_date = s.DateField()
    next_in_ms = s.IntegerField(help_text="Until tomorrow’s dailies.")
    streak = StreakSerializer()
    open_daily = OpenDailySerializer(
        allow_null=True, help_text="Yesterday’s, if solving it today makes yesterday count."
    )
    levels = DailyLevelSerializer(many=True)
    days = DaySerializer(many=True, help_text="The month of `date`.")


class DailiesView(APIView):
    @extend_schema(parameters=[DATE], responses=DailiesSerializer)
    def get(self, request: Request) -> Response:
        """A day’s dailies, your streak and the month’s calendar."""
        dailies = dailies_of(current_player(request), read_date(request.GET.get("date")))
        report_times(dailies.attempts)
        return Response(DailiesSerializer(dailies).data)


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    dailies = dailies_of(current_player(request), read_date(request.GET.get("date")))
    context = {"dailies": dailies, "weekdays": WEEKDAYS_ABBR.values()}
    return render(request, "site/daily.html", context)

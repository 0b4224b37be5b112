"""The API's calls for contests. A club's are here, since `clubs` may not import `contests`."""

import gzip
from typing import Any

from django.http import HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.players import current_player, ensure_player, require_player
from clubs.access import own_leadership, own_membership
from clubs.refusals import NotOwner, UnknownClub
from contests import hosting, joining, making
from contests import serializers as shapes
from contests.access import find_contest
from contests.history import MAX_PAST, contests_of
from contests.joining import clean_nickname
from contests.models import State
from contests.polling import look_at
from contests.refusals import (
    AlreadyPlaying,
    ContestFull,
    ContestOver,
    MembersOnly,
    NoPlayers,
    NotHost,
    NotJoined,
    NotOver,
    Removed,
    TooManyContests,
    UnknownContest,
    UnknownEntrant,
)
from core.api import read_body
from core.schema import refuses
from games.models import LevelName, Variant
from games.stock import CannotGenerate

CONTEST = shapes.ContestSerializer


def reply(request: Request, code: str, viewer: Player | None, status: int = 200) -> HttpResponse:
    body = look_at(code, viewer, request._request).as_json()
    headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
    if re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        # At the middleware's level, packing 200 rows would cost as much as the rest of a poll.
        body = gzip.compress(body, compresslevel=1, mtime=0)
        headers["Content-Encoding"] = "gzip"
    response = HttpResponse(body, status=status, headers=headers)
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


class Contests(APIView):
    @extend_schema(request=shapes.NewContestSerializer, responses={201: CONTEST})
    @refuses(UnknownClub, NotOwner, TooManyContests, CannotGenerate)
    def post(self, request: Request) -> HttpResponse:
        """Make a contest. You are its host, and have joined it unless you `watch`.

        Either teacher can make a class’s, and watches unless `watch` is false.
        With a `key`, this is safe to repeat, as every other call about a contest is.
        """
        asked = read_body(shapes.NewContestSerializer, request)
        player = current_player(request)
        if "club" in asked:
            asked["club"] = own_leadership(player, asked["club"]).club
            if "watch" not in request.data:
                asked["watch"] = asked["club"].is_class
        if player is None:
            # No guest is made for a request that will be refused.
            making.check_plan(
                asked["level"], asked["variant"], asked["minutes"], asked["starts_at"]
            )
            if not asked["watch"]:
                clean_nickname(asked["nickname"])
        player = ensure_player(request)
        return reply(request, making.make(player, **asked).code, player, 201)


class OneContest(APIView):
    @extend_schema(responses=CONTEST)
    @refuses(UnknownContest, MembersOnly)
    def get(self, request: Request, code: str) -> HttpResponse:
        """A contest and its standings.

        Poll it until its `state` is `playing`, and then post its code to `attempts/` as `contest`.
        Count down from `starts_at_ms` − `now_ms`, not from the device’s clock. An attempt that is
        still open at the end becomes `given_up`, with the reason `time_up`.

        Polls have no limit, and others’ moves in them are at most a second old. The site’s own
        pages poll every 1.1 to 1.5 seconds, less often long before or after the game, and never
        from a hidden tab.
        """
        return reply(request, code, current_player(request))


class Join(APIView):
    @extend_schema(request=shapes.ContestJoinSerializer, responses=CONTEST)
    @refuses(UnknownContest, MembersOnly, Removed, ContestOver, ContestFull)
    def post(self, request: Request, code: str) -> HttpResponse:
        """Join a contest, before or after its start. Joining twice changes nothing.

        A guest whose reply was lost gets the same row by sending the same CSRF cookie and nickname.
        """
        player = current_player(request)
        contest = find_contest(code, player)
        nickname = read_body(shapes.ContestJoinSerializer, request)["nickname"]
        # With the nickname, since a program may send one CSRF cookie for many guests.
        key = joining.join_key(request._request, nickname)
        if player is None:
            joining.check_door(None, contest, nickname, key)
            player = ensure_player(request)
        joining.join(player, contest, nickname, key)
        return reply(request, code, player)


class Start(APIView):
    @extend_schema(request=None, responses=CONTEST)
    @refuses(UnknownContest, MembersOnly, NotHost, ContestOver, NoPlayers)
    def post(self, request: Request, code: str) -> HttpResponse:
        """Begin the countdown, as the host."""
        player = require_player(request)
        hosting.start(player, find_contest(code, player))
        return reply(request, code, player)


class End(APIView):
    @extend_schema(request=None, responses=CONTEST)
    @refuses(UnknownContest, MembersOnly, NotHost)
    def post(self, request: Request, code: str) -> HttpResponse:
        """End a contest now. `can_end` says if you may. Before the start, this calls it off."""
        player = require_player(request)
        hosting.end(player, find_contest(code, player))
        return reply(request, code, player)


class Watch(APIView):
    @extend_schema(request=None, responses=CONTEST)
    @refuses(UnknownContest, MembersOnly, NotHost, ContestOver, AlreadyPlaying)
    def post(self, request: Request, code: str) -> HttpResponse:
        """Host without playing, until you have opened the game. Joining undoes it."""
        player = require_player(request)
        joining.watch(player, find_contest(code, player))
        return reply(request, code, player)


class Leave(APIView):
    @extend_schema(request=None, responses=CONTEST)
    @refuses(UnknownContest, MembersOnly)
    def post(self, request: Request, code: str) -> HttpResponse:
        """Leave a contest. This gives up a game in progress, and passes on the hosting."""
        player = require_player(request)
        joining.leave(player, find_contest(code, player))
        return reply(request, code, player)


class Remove(APIView):
    @extend_schema(request=shapes.ContestRemoveSerializer, responses=CONTEST)
    @refuses(UnknownContest, MembersOnly, NotHost, UnknownEntrant, ContestOver)
    def post(self, request: Request, code: str) -> HttpResponse:
        """Remove a player, as the host. They cannot join again."""
        player = require_player(request)
        contest = find_contest(code, player)
        joining.remove(player, contest, read_body(shapes.ContestRemoveSerializer, request)["id"])
        return reply(request, code, player)


class Rematch(APIView):
    @extend_schema(request=None, responses=CONTEST)
    @refuses(UnknownContest, MembersOnly, NotJoined, Removed, NotOver, CannotGenerate)
    def post(self, request: Request, code: str) -> HttpResponse:
        """The rematch of a contest that is over. The first call makes it, with the same players."""
        player = require_player(request)
        return reply(request, making.rematch(player, find_contest(code, player)).code, player)


class ClubContestSerializer(s.Serializer[Any]):
    code = s.CharField(source="contest.code")
    variant = s.ChoiceField(Variant.choices, source="contest.variant")
    level = s.ChoiceField(LevelName.choices, source="contest.level_id")
    state = s.ChoiceField(State.choices)
    starts_at = s.DateTimeField(source="contest.starts_at", allow_null=True)
    players = s.IntegerField()
    joined = s.BooleanField(help_text="Whether you are one of them.")
    place = s.IntegerField(allow_null=True, help_text="Yours, once it is over.")


class ClubContestsSerializer(s.Serializer[Any]):
    coming = ClubContestSerializer(many=True, help_text="With those under way, soonest first.")
    past = ClubContestSerializer(many=True, help_text=f"The latest {MAX_PAST}.")


class ClubContests(APIView):
    @extend_schema(responses=ClubContestsSerializer)
    @refuses(UnknownClub)
    def get(self, request: Request, code: str) -> Response:
        """The coming and past contests of a club that you are in."""
        viewer = own_membership(current_player(request), code)
        return Response(ClubContestsSerializer(contests_of(viewer)).data)

"""The API's calls for a teacher's pupils, the live view, and logging in by a card."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from accounts.restrictions import Banned
from accounts.tokens import issue_token
from classes import pupils
from classes.access import NotTeacher, UnknownPupil, find_pupil, own_teaching
from classes.cards import LONGEST_TYPED, WrongCard, card_link, holder_of, rest_of_day
from classes.live import Doing, lines_of
from classes.records import by_name
from clubs.refusals import ClubFull, MayNotTeach, UnknownClub
from core.api import Text, read_body
from core.schema import example, refuses

OF_A_CLASS = (UnknownClub, NotTeacher)


class NamesSerializer(s.Serializer[Any]):
    names = s.ListField(
        child=Text(allow_blank=True), max_length=1000, help_text="Each unique in the class."
    )


class PupilNameSerializer(s.Serializer[Any]):
    name = Text()


class PupilSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    name = s.CharField()


class PupilListSerializer(s.Serializer[Any]):
    pupils = PupilSerializer(many=True)


class CardSerializer(PupilSerializer):
    code = s.CharField(help_text="It is stored only as a hash, so it is given this once.")
    url = s.CharField(help_text="The link that logs them in, for a QR code.")


class CardListSerializer(s.Serializer[Any]):
    pupils = CardSerializer(many=True)


class LineSerializer(PupilSerializer):
    doing = s.ChoiceField(Doing.choices)
    kind = s.CharField(allow_blank=True, help_text="The kind of game, in words.")
    filled = s.IntegerField()
    blanks = s.IntegerField()
    wrong = s.IntegerField(allow_null=True, help_text="Null during a contest.")
    hints = s.IntegerField(help_text="With checks.")
    idle_ms = s.IntegerField(allow_null=True, help_text="Since their last move. Null with no game.")
    solved_today = s.IntegerField()


class LiveSerializer(s.Serializer[Any]):
    pupils = LineSerializer(many=True, help_text="Those who seem stuck come first.")


class CodeSerializer(s.Serializer[Any]):
    code = Text(max_length=LONGEST_TYPED, help_text="In any case, with or without its dashes.")


class PupilTokenSerializer(s.Serializer[Any]):
    token = s.CharField(help_text="It ends with the day, or with a new card.")


def _card(request: Request, card: pupils.Issued) -> dict[str, Any]:
    url = card_link(request._request, card.code).url
    return {"id": card.pupil.pk, "name": card.pupil.username, "code": card.code, "url": url}


class Pupils(APIView):
    @extend_schema(operation_id="clubs_pupils_list", responses=PupilListSerializer)
    @refuses(*OF_A_CLASS)
    def get(self, request: Request, code: str) -> Response:
        """Your class’s pupils."""
        club = own_teaching(current_player(request), code).club
        return Response({"pupils": [{"id": one.pk, "name": one.username} for one in by_name(club)]})

    @extend_schema(
        request=NamesSerializer,
        responses={201: CardListSerializer},
        examples=example("Two pupils", request={"names": ["Sam A", "Sam B"]}),
    )
    @refuses(*OF_A_CLASS, ClubFull, MayNotTeach)
    def post(self, request: Request, code: str) -> Response:
        """Add pupils to your class: all of them, or none."""
        teacher = own_teaching(current_player(request), code)
        names = read_body(NamesSerializer, request)["names"]
        cards = pupils.add_pupils(request._request, teacher, names)
        body = {"pupils": [_card(request, card) for card in cards]}
        return Response(body, status=201, headers={"Cache-Control": "no-store"})


class OnePupil(APIView):
    @extend_schema(request=PupilNameSerializer, responses=PupilSerializer)
    @refuses(*OF_A_CLASS, UnknownPupil)
    def put(self, request: Request, code: str, pk: int) -> Response:
        """Rename a pupil."""
        teacher = own_teaching(current_player(request), code)
        pupils.rename_pupil(teacher, pk, read_body(PupilNameSerializer, request)["name"])
        return Response({"id": pk, "name": find_pupil(teacher, pk).username})

    @extend_schema(responses={204: None})
    @refuses(*OF_A_CLASS, UnknownPupil)
    def delete(self, request: Request, code: str, pk: int) -> Response:
        """Delete a pupil and all their games, for good."""
        pupils.delete_pupil(own_teaching(current_player(request), code), pk)
        return Response(status=204)


class NewCard(APIView):
    @extend_schema(request=None, responses=CardSerializer)
    @refuses(*OF_A_CLASS, UnknownPupil)
    def post(self, request: Request, code: str, pk: int) -> Response:
        """Give a pupil a new card. The old one ends, and so do its sessions and tokens."""
        (card,) = pupils.renew_cards(own_teaching(current_player(request), code), [pk])
        return Response(_card(request, card), headers={"Cache-Control": "no-store"})


class Live(APIView):
    @extend_schema(responses=LiveSerializer)
    @refuses(*OF_A_CLASS)
    def get(self, request: Request, code: str) -> Response:
        """What each of your pupils is doing, by the game that they touched last."""
        club = own_teaching(current_player(request), code).club
        body = {"pupils": [vars(line) for line in lines_of(club)]}
        return Response(body, headers={"Cache-Control": "no-store"})


class LogIn(APIView):
    authentication_classes = []

    @extend_schema(request=CodeSerializer, responses=PupilTokenSerializer)
    @refuses(WrongCard, Banned)
    def post(self, request: Request) -> Response:
        """Log a pupil in by their card’s code, and get a token.

        A pupil can play, practise and join their class’s contests. Any other write is refused.
        """
        user = holder_of(request._request, read_body(CodeSerializer, request)["code"])
        with transaction.atomic():
            user.player.lock()
            return Response({"token": issue_token(user, lasting=rest_of_day())})

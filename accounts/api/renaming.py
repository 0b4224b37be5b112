"""Choosing a new name through the API."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.names import MAX_NAME_LENGTH
from accounts.players import require_player
from accounts.renaming import choose_name
from core.api import Text, read_body


class NewNameSerializer(serializers.Serializer[Any]):
    username = Text(max_length=MAX_NAME_LENGTH)


class NewName(APIView):
    @extend_schema(request=NewNameSerializer, responses=NewNameSerializer)
    def post(self, request: Request) -> Response:
        """Choose a new name, while `must_rename` is true in `me/`. Tokens go on working."""
        player = require_player(request)
        user = choose_name(player, read_body(NewNameSerializer, request)["username"])
        return Response({"username": user.username})

"""The API's calls for collections and sheets."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player, ensure_player, require_player
from core.api import read_body
from core.gate import take_turn
from core.links import public_link
from core.paging import page_number, take_page
from core.schema import PAGE, example, refuses
from game_collections import editing
from game_collections import serializers as shapes
from game_collections.access import (
    NotYours,
    UnknownCollection,
    find_collection,
    is_owner,
    own_collection,
)
from game_collections.models import Collection, CollectionQuerySet
from game_collections.playing import progress_of
from game_collections.printing import choose_games, describe_printed, sheet_path
from game_collections.results import NOBODY, tallies
from games.lookup import GameInContest, UnknownGame, find_game
from games.models import Game
from games.stock import CannotGenerate
from solves.copies import CopyOfOpenGame

NEW_COLLECTION = example(
    "Two puzzles under one title",
    request={"title": "Sunday papers", "games": ["6jjs2ve3y4", "q8w2k7m3zt"]},
)


class Collections(APIView):
    @extend_schema(
        operation_id="collections_list",
        parameters=[PAGE],
        responses=shapes.CollectionListSerializer,
    )
    def get(self, request: Request) -> Response:
        """Your collections, newest first."""
        return _list(request, Collection.objects.owned_by(require_player(request)))

    @extend_schema(
        request=shapes.NewCollectionSerializer,
        responses={201: shapes.CollectionSerializer},
        examples=NEW_COLLECTION,
    )
    @refuses(UnknownGame, GameInContest)
    def post(self, request: Request) -> Response:
        """Make a collection. Only those who have its link can find it."""
        words, games = _read(request)
        collection = editing.create_collection(ensure_player(request), words, games)
        return Response(_describe(request, collection), status=201)


class Featured(APIView):
    @extend_schema(
        operation_id="featured_list", parameters=[PAGE], responses=shapes.CollectionListSerializer
    )
    def get(self, request: Request) -> Response:
        """The collections that curators have featured, the latest first."""
        return _list(request, Collection.objects.featured())


class OneCollection(APIView):
    @extend_schema(responses=shapes.CollectionSerializer)
    @refuses(UnknownCollection)
    def get(self, request: Request, code: str) -> Response:
        """A collection, without its games’ digits.

        To play one, send its code as `game` to `attempts/`, with this code as `collection`.
        """
        return Response(_describe(request, find_collection(code)))

    @extend_schema(request=shapes.NewCollectionSerializer, responses=shapes.CollectionSerializer)
    @refuses(UnknownCollection, NotYours, UnknownGame, GameInContest)
    def put(self, request: Request, code: str) -> Response:
        """Replace your collection’s words and games. A featured one then waits for a curator."""
        player = require_player(request)
        collection = own_collection(player, code)
        words, games = _read(request)
        editing.edit(player, collection, words, games=games)
        return Response(_describe(request, find_collection(code)))

    @extend_schema(responses={204: None})
    @refuses(UnknownCollection, NotYours)
    def delete(self, request: Request, code: str) -> Response:
        """Delete your collection. Its games and everyone’s solves stay."""
        player = require_player(request)
        editing.delete_collection(player, own_collection(player, code))
        return Response(status=204)


def _read(request: Request) -> tuple[dict[str, str], list[Game]]:
    body = read_body(shapes.NewCollectionSerializer, request)
    take_turn()
    words, games = editing.clean(body), [find_game(code) for code in body["games"]]
    editing.charge_for(request, games)
    return words, games


def _list(request: Request, collections: CollectionQuerySet) -> Response:
    page = take_page(collections.with_size(), page_number(request))
    results = [_summary(request, one) | {"size": one.size} for one in page.items]
    return Response({"results": results, "next_page": page.next})


def _summary(request: Request, collection: Collection) -> dict[str, Any]:
    return {
        "code": collection.code,
        "url": public_link(request, collection.get_absolute_url()).url,
        **collection.words,
        "featured": collection.featured_at is not None,
    }


def _describe(request: Request, collection: Collection) -> dict[str, Any]:
    player = current_player(request)
    owns = is_owner(player, collection)
    counts, games = tallies(collection) if owns else {}, []
    for row in progress_of(player, collection):
        game, tally = row.game, counts.get(row.game.pk, NOBODY)
        games.append(
            {
                "code": game.code,
                "variant": game.variant,
                "level": game.level_id,
                "status": row.attempt and row.attempt.status,
                "started": tally.started if owns else None,
                "solved": tally.solved if owns else None,
            }
        )
    return _summary(request, collection) | {"size": len(games), "is_owner": owns, "games": games}


class Print(APIView):
    @extend_schema(request=shapes.PrintSerializer, responses=shapes.SheetSerializer)
    @refuses(UnknownGame, UnknownCollection, GameInContest, CopyOfOpenGame, CannotGenerate)
    def post(self, request: Request) -> Response:
        """Get puzzles to print. They are marked as seen, so a later start of one is unranked.

        Those of a `level` are kept as a collection of yours.
        """
        params = read_body(shapes.PrintSerializer, request)
        games, collection = choose_games(request, params)
        printed = [describe_printed(request, game, with_answer=params["answers"]) for game in games]
        url = public_link(request, sheet_path(games, params)).url
        code = collection and collection.code
        return Response({"games": printed, "url": url, "collection": code})

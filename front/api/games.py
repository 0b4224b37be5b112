"""A game's description and a player's own puzzle, which join several apps."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import current_player
from core.api import Text, read_body
from core.gate import take_turn
from core.links import public_link
from core.schema import refuses
from front.api import examples
from games.entering import NotAPuzzle, SeveralPuzzles, TextTooLong, read_entry
from games.lookup import GameInContest, UnknownGame, find_game
from games.models import Game, LevelName, Variant
from leaderboards.keys import game_key
from leaderboards.standings import size_of
from ratings.store import expected_for_game
from solves.bringing import NotAvailable, store_own_game
from solves.copies import CountsAsHelp


class GameSerializer(s.Serializer[Any]):
    code = s.CharField()
    variant = s.ChoiceField(Variant.choices)
    level = s.ChoiceField(LevelName.choices)
    score = s.IntegerField()
    hardest = s.CharField()
    blanks = s.IntegerField()
    solvers = s.IntegerField(help_text="How many are on its leaderboard.")
    expected_ms = s.IntegerField(help_text="How long it should take you.")
    expected_is_guess = s.BooleanField(
        help_text="While a variant has too few solves to tell, `expected_ms` is 0."
    )
    url = s.CharField(help_text="The link to share.")


class PuzzleSerializer(s.Serializer[Any]):
    puzzle = Text(
        trim_whitespace=False,
        help_text="One puzzle, as cells, rows, a link, a Solo game ID or JSON.",
    )
    variant = s.ChoiceField(
        Variant.choices,
        required=False,
        allow_null=True,
        help_text="Where the text does not show it, as with the 81 cells of a diagonal.",
    )
    as_help = s.BooleanField(
        default=False,
        help_text="Goes on after a 409 `counts_as_help`, and unranks the attempt that it named.",
    )


class OneGame(APIView):
    @extend_schema(responses=GameSerializer)
    @refuses(UnknownGame, GameInContest)
    def get(self, request: Request, code: str) -> Response:
        """A game without its digits."""
        return Response(describe_game(request, find_game(code)))


def describe_game(request: Request, game: Game) -> dict[str, Any]:
    expected = expected_for_game(current_player(request), game)
    return {
        "code": game.code,
        "variant": game.variant,
        "level": game.level_id,
        "score": game.score,
        "hardest": game.hardest,
        "blanks": game.blanks,
        "solvers": size_of(game_key(game.pk)),
        # Programs count on a number here, even where no time is known.
        "expected_ms": expected or 0,
        "expected_is_guess": expected is None,
        "url": public_link(request, game.get_absolute_url()).url,
    }


class Games(APIView):
    @extend_schema(
        request=PuzzleSerializer, responses={201: GameSerializer}, examples=examples.OWN_PUZZLE
    )
    @refuses(NotAPuzzle, SeveralPuzzles, TextTooLong, CountsAsHelp, NotAvailable, GameInContest)
    def post(self, request: Request) -> Response:
        """Grade and store your own puzzle. Start it by sending its code as `own`.

        A copy of a game that you are playing gets `counts_as_help`, with its `attempt_id`.
        """
        body = read_body(PuzzleSerializer, request)
        take_turn()
        entry = read_entry(body["puzzle"], body.get("variant"))
        game = store_own_game(request, entry, as_help=body["as_help"])
        return Response(describe_game(request, game), status=201)

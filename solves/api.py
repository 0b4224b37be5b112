"""The API's calls for challenges, dailies, the offline stock and replays."""

from dataclasses import asdict
from typing import Any, cast

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.players import current_player, require_player
from core.api import read_body
from core.limits import charge_storage
from core.middleware import stated_length
from core.paging import page_number
from core.parsing import read_date
from core.schema import DATE, PAGE, refuses
from games.dailies import NoSuchDay
from games.lookup import GameInContest, refuse_until_contest_ends
from games.stock import CannotGenerate
from games.variants import shape_of
from solves.challenges import (
    InAnotherChallenge,
    NoRace,
    NoResult,
    NotSolved,
    UnknownChallenge,
    challenge_of,
    enter_result,
    find_challenge,
    invite,
    raced_by,
    racers,
)
from solves.dailies import dailies_of
from solves.models import Attempt, Challenge, Status, Ticket
from solves.moves import MoveOnGiven, TooManyMoves
from solves.offline import (
    AbsurdTime,
    MovesDiffer,
    OfflinePlay,
    TicketUsed,
    UnknownTicket,
    receive,
    top_up,
)
from solves.play.access import ATTEMPT_BYTES, own_attempt
from solves.play.clock import report_times
from solves.refusals import UnknownAttempt, WrongBoard
from solves.replay import (
    FinishFirst,
    UnknownReplay,
    fill_counts,
    find_replay,
    longest_stall,
    timeline,
)
from solves.serializers import attempts as shapes
from solves.serializers.attempts import AttemptSerializer, ReplaySerializer
from solves.serializers.games import (
    ChallengeSerializer,
    DailiesSerializer,
)
from solves.state import describe_uncounted
from solves.visibility import appearance_of, details_of


class SendChallenge(APIView):
    @extend_schema(parameters=[PAGE], request=None, responses=ChallengeSerializer)
    @refuses(UnknownAttempt, NotSolved, GameInContest)
    def post(self, request: Request, pk: int) -> Response:
        """Make a challenge of one of your solves. It is the same one each time."""
        attempt = own_attempt(require_player(request), pk)
        refuse_until_contest_ends(attempt.game)
        return _reply(request, challenge_of(attempt))


class OneChallenge(APIView):
    @extend_schema(parameters=[PAGE], responses=ChallengeSerializer)
    @refuses(UnknownChallenge, GameInContest)
    def get(self, request: Request, token: str) -> Response:
        """A challenge, with its ghost and its results. The token is all that you need."""
        return _reply(request, find_challenge(token))

    @extend_schema(parameters=[PAGE], request=None, responses=ChallengeSerializer)
    @refuses(UnknownChallenge, GameInContest, NoResult, InAnotherChallenge)
    def post(self, request: Request, token: str) -> Response:
        """Take a challenge up with your first go at its game, which is over already."""
        player, challenge = require_player(request), find_challenge(token)
        enter_result(player, challenge)
        return _reply(request, challenge)


class OwnRace(APIView):
    @extend_schema(parameters=[PAGE], responses=ChallengeSerializer)
    @refuses(UnknownAttempt, NoRace)
    def get(self, request: Request, pk: int) -> Response:
        """The challenge that one of your attempts took up."""
        challenge = raced_by(own_attempt(require_player(request), pk))
        if challenge is None:
            raise NoRace
        return _reply(request, challenge)


def _reply(request: Request, challenge: Challenge) -> Response:
    solve, game = challenge.attempt, challenge.attempt.game
    invitation, viewer = invite(request, game, challenge), current_player(request)
    page = racers(challenge, page_number(request))
    return Response(
        {
            "token": challenge.token,
            "game": game.code,
            "level": game.level_id,
            "variant": game.variant,
            "blanks": game.blanks,
            "url": invitation.link.url,
            "text": invitation.line,
            "picture": invitation.picture_url,
            "sender": _racer(solve, viewer),
            "ghost": [{"t": t, "filled": filled} for t, filled in fill_counts(solve)],
            "results": [_racer(attempt, viewer) for attempt in page.items],
            "next_page": page.next,
        }
    )


def _racer(attempt: Attempt, viewer: Player | None) -> dict[str, Any]:
    return {
        "attempt": attempt.pk,
        "username": appearance_of(attempt.player, viewer, by_link=True).name,
        "status": attempt.status,
        "elapsed_ms": attempt.clock_ms if attempt.status == Status.SOLVED else None,
        "ranked": attempt.ranked,
        "unranked_reason": details_of(attempt, viewer).unranked_reason,
    }


class DailiesView(APIView):
    @extend_schema(parameters=[DATE], responses=DailiesSerializer)
    @refuses(NoSuchDay)
    def get(self, request: Request) -> Response:
        """A day’s dailies, your streak and the month’s calendar."""
        dailies = dailies_of(current_player(request), read_date(request.GET.get("date")))
        report_times(dailies.attempts)
        return Response(DailiesSerializer(dailies).data)


class Stock(APIView):
    @extend_schema(request=shapes.HeldStockSerializer, responses=shapes.StockSerializer)
    @refuses(CannotGenerate)
    def post(self, request: Request) -> Response:
        """Get games to play offline, with their answers.

        It adds enough to hold five of each kind. Ask again until the reply is `complete`: after two
        seconds, a call makes only classic games. Post each played game to `offline-games/`. Neither
        call makes a guest.
        """
        player = require_player(request)
        added = top_up(player, read_body(shapes.HeldStockSerializer, request).get("held", []))
        return Response(
            {
                "owner": str(player.pk),
                "games": [_stock_game(ticket) for ticket in added.tickets],
                "spent": added.spent,
                "complete": added.complete,
            }
        )


class OfflineGames(APIView):
    @extend_schema(
        request=shapes.OfflineGameSerializer,
        responses={200: AttemptSerializer, 201: AttemptSerializer},
    )
    @refuses(
        UnknownTicket, TicketUsed, WrongBoard, MovesDiffer, MoveOnGiven, TooManyMoves, AbsurdTime
    )
    def post(self, request: Request) -> Response:
        """Store a game that was played offline, unranked (201).

        Sent again with the same `key`, it gives the same attempt (200). Dates from before the game
        was handed out, or from the future, are moved into that span. A refusal stores nothing, and
        does not use the ticket up. If the log is too long, send `"moves": []` to keep the game.
        """
        player = require_player(request)
        charge_storage(request, ATTEMPT_BYTES + stated_length(request))
        body = read_body(shapes.OfflinePlaySerializer, request)
        moves = cast("dict[str, Any]", request.data).get("moves")
        attempt, new = receive(player, OfflinePlay(moves=moves, **body))
        return Response(describe_uncounted(attempt), status=201 if new else 200)


def _stock_game(ticket: Ticket) -> dict[str, Any]:
    game = ticket.game
    return {
        "ticket": ticket.token,
        "game": game.code,
        "level": game.level_id,
        **shape_of(game.geometry),
        "puzzle": game.puzzle,
        "answer": game.answer,
    }


class Replay(APIView):
    @extend_schema(responses=ReplaySerializer)
    @refuses(UnknownReplay, FinishFirst)
    def get(self, request: Request, pk: int) -> Response:
        """The replay of an attempt that is over.

        You may see your own, and anyone’s at a game that you finished or gave up.
        """
        attempt = find_replay(current_player(request), pk)
        moves = timeline(attempt)
        stall = longest_stall(attempt, moves)
        return Response(
            {
                "username": appearance_of(attempt.player, current_player(request)).name,
                "game": attempt.game.code,
                "puzzle": attempt.game.puzzle,
                **shape_of(attempt.game.geometry),
                "elapsed_ms": attempt.clock_ms,
                "moves": moves,
                "stall": stall and asdict(stall),
            }
        )

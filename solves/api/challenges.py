"""The challenges API. It gives times and counts, and never a cell or a digit."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.players import current_player, require_player
from core.paging import page_number
from core.schema import PAGE
from games.lookup import refuse_until_contest_ends
from solves.challenges.invitation import invite
from solves.challenges.racing import NoRace, challenge_of, enter_result, find_challenge, raced_by
from solves.challenges.results import racers
from solves.models import Attempt, Challenge, Status
from solves.play.access import own_attempt
from solves.replay import fill_counts
from solves.serializers.challenges import ChallengeSerializer
from solves.visibility import appearance_of, details_of


class SendChallenge(APIView):
    @extend_schema(request=None, responses=ChallengeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The challenge for one of your solves: the same one each time."""
        attempt = own_attempt(require_player(request), pk)
        refuse_until_contest_ends(attempt.game)
        return _reply(request, challenge_of(attempt))


class OneChallenge(APIView):
    @extend_schema(parameters=[PAGE], responses=ChallengeSerializer)
    def get(self, request: Request, token: str) -> Response:
        """A challenge, with its ghost and its results. The token is all that you need."""
        return _reply(request, find_challenge(token))

    @extend_schema(request=None, responses=ChallengeSerializer)
    def post(self, request: Request, token: str) -> Response:
        """Takes a challenge up with your first go at its game, which is over already."""
        player, challenge = require_player(request), find_challenge(token)
        enter_result(player, challenge)
        return _reply(request, challenge)


class OwnRace(APIView):
    @extend_schema(parameters=[PAGE], responses=ChallengeSerializer)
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

"""The attempts API, which the play page uses too."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import TypeVar

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.players import require_player
from core.api import read_body
from core.limits import charge_storage
from core.middleware import stated_length
from core.paging import page_number, take_page
from core.refusals import Invalid, TooManyRequests
from core.schema import PAGE
from games.serializers import VARIANT_OR_ALL
from games.variants import listed_variant
from services.finish import finish
from services.start import start_attempt
from solves.models import DISCARDED, Attempt
from solves.moves import NewBatch, read_batch, read_last_batch
from solves.play.access import own_attempt
from solves.play.clock import report_times
from solves.play.contest import close_overdue
from solves.play.finish import give_up
from solves.play.help import check, report_help, take_hint
from solves.play.save import pause, resume, save_moves
from solves.play.start import discard_untouched
from solves.refusals import Conflict, UnknownAttempt
from solves.serializers import attempts as shapes
from solves.state import describe, describe_uncounted, summarise, take_turn_if_long

Read = TypeVar("Read")
# What an open attempt keeps for undo, beside the move itself.
UNDO_BYTES = 82


class AttemptCall(APIView):
    def handle_exception(self, exc: Exception) -> Response:
        """A conflict's reply holds the log, so it counts as a read of it."""
        if isinstance(exc, Conflict):
            try:
                take_turn_if_long(exc.attempt)
            except TooManyRequests as refusal:
                exc = refusal
        return super().handle_exception(exc)


class Attempts(APIView):
    @extend_schema(
        operation_id="attempts_list",
        parameters=[VARIANT_OR_ALL, PAGE],
        responses=shapes.AttemptPageSerializer,
    )
    def get(self, request: Request) -> Response:
        """Your attempts, newest first."""
        own = Attempt.objects.filter(player=require_player(request)).exclude(DISCARDED)
        own = own.of_variant(listed_variant(request))
        page = take_page(own.select_related("game").order_by("-pk"), page_number(request))
        close_overdue(page.items)
        report_times(page.items)
        return Response({"results": [summarise(one) for one in page.items], "next_page": page.next})

    @extend_schema(
        request=shapes.StartSerializer,
        responses={200: shapes.AttemptSerializer, 201: shapes.AttemptSerializer},
    )
    def post(self, request: Request) -> Response:
        """Starts a game (201), or resumes the one that is open (200)."""
        body = read_body(shapes.StartSerializer, request)
        attempt, new = start_attempt(request, body)
        return Response(describe(attempt), status=201 if new else 200)


class OneAttempt(APIView):
    @extend_schema(responses=shapes.AttemptSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """One of your attempts, with its notes and moves."""
        return Response(describe(own_attempt(require_player(request), pk)))


class Moves(AttemptCall):
    @extend_schema(request=shapes.BatchSerializer, responses=shapes.SavedSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Saves a batch of moves. A stale revision gets 409 with the current attempt."""
        player = require_player(request)
        revision, elapsed_ms = save_moves(player, pk, _read_moves(read_batch, request, pk))
        return Response({"revision": revision, "elapsed_ms": elapsed_ms})


class Pause(AttemptCall):
    @extend_schema(request=shapes.PauseSerializer, responses=shapes.AttemptSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Stops the clock, and unranks the attempt."""
        body = read_body(shapes.PauseSerializer, request)
        return Response(describe(pause(require_player(request), pk, **body)))


class Resume(AttemptCall):
    @extend_schema(request=shapes.AgoSerializer, responses=shapes.AttemptSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Starts the clock again."""
        body = read_body(shapes.AgoSerializer, request)
        return Response(describe(resume(require_player(request), pk, **body)))


class Hint(AttemptCall):
    @extend_schema(request=None, responses=shapes.HintedAttemptSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """A hint for the saved board and notes. It unranks the attempt, and makes no move."""
        attempt, hint = take_hint(require_player(request), pk)
        return Response(describe_uncounted(attempt) | {"hint": asdict(hint)})


class Check(AttemptCall):
    @extend_schema(request=None, responses=shapes.CheckedAttemptSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Finds the mistakes on the saved board. It unranks the attempt, and makes no move."""
        attempt, wrong, undos = check(require_player(request), pk)
        return Response(describe_uncounted(attempt) | {"wrong": wrong, "undos": undos})


class Finish(AttemptCall):
    @extend_schema(request=shapes.FinishSerializer, responses=shapes.AttemptSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Checks the board and records the solve, once however often it is sent."""
        player = require_player(request)
        body = read_body(shapes.BoardSerializer, request)
        batch = _read_moves(read_last_batch, request, pk)
        _note_own_help(request, pk)
        return Response(describe(finish(player, pk, batch=batch, **body)))


class GiveUp(AttemptCall):
    @extend_schema(request=shapes.GiveUpSerializer, responses=shapes.AttemptSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Ends the attempt and shows the answer, unless its contest is still on."""
        player = require_player(request)
        finished_t = read_body(shapes.GiveUpSerializer, request).get("finished_t")
        _note_own_help(request, pk)
        return Response(describe(give_up(player, pk, finished_t)))


class Discard(APIView):
    @extend_schema(request=None, responses=shapes.AttemptSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Stops listing and resuming a dealt game that has no move. A move brings it back."""
        player = require_player(request)
        discard_untouched(player, pk)
        return Response(describe(own_attempt(player, pk)))


def _note_own_help(request: Request, pk: int) -> None:
    """Most bodies report none, and are spared the cost of a serializer."""
    if "helped" in request.data or "help_ms" in request.data:
        body = read_body(shapes.OwnHelpSerializer, request)
        if body["helped"] or body.get("help_ms"):
            report_help(require_player(request), pk, body.get("help_ms", []))


def _read_moves(reader: Callable[..., Read], request: Request, pk: int) -> Read:
    """Only a bad batch has its game looked up here, so that the refusal names that game's range."""
    try:
        batch = reader(request.data)
    except Invalid:
        with suppress(UnknownAttempt):
            reader(request.data, own_attempt(require_player(request), pk).game.size)
        raise
    if isinstance(batch, NewBatch):
        charge_storage(request, stated_length(request) + UNDO_BYTES * len(batch.moves))
    return batch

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
from contests.refusals import (
    ContestOver,
    MembersOnly,
    NotJoined,
    NotStarted,
    Removed,
    UnknownContest,
)
from core.api import read_body
from core.limits import charge_storage
from core.middleware import stated_length
from core.paging import page_number, take_page
from core.refusals import Invalid, TooManyRequests
from core.schema import PAGE, refuses
from front.api import examples
from games.dailies import NoSuchDay
from games.lookup import GameInContest, UnknownGame
from games.models import NoVariantDaily
from games.serializers import VARIANT_OR_ALL
from games.stock import CannotGenerate
from games.variants import listed_variant
from services.finish import finish
from services.start import start_attempt
from solves.challenges import UnknownChallenge
from solves.copies import CopyOfOpenGame
from solves.models import DISCARDED, Attempt
from solves.moves import (
    BatchTooLarge,
    MoveOnGiven,
    NewBatch,
    TooManyMoves,
    read_batch,
    read_last_batch,
)
from solves.play.access import own_attempt
from solves.play.clock import report_times
from solves.play.contest import close_overdue
from solves.play.finish import give_up
from solves.play.help import check, report_help, take_hint
from solves.play.save import pause, resume, save_moves
from solves.play.start import discard_untouched
from solves.refusals import (
    AlreadyRight,
    AttemptOver,
    Conflict,
    LateFinish,
    NotInContest,
    Paused,
    StaleRevision,
    UnknownAttempt,
    WrongBoard,
)
from solves.serializers import attempts as shapes
from solves.state import describe, describe_uncounted, summarise, take_turn_if_long

Read = TypeVar("Read")
# What an open attempt keeps for undo, beside the move itself.
UNDO_BYTES = 82
# The refusals of any call that needs a game in play, and of any that saves moves.
OF_PLAY = (UnknownAttempt, AttemptOver, Paused)
OF_BATCH = (StaleRevision, MoveOnGiven, BatchTooLarge, TooManyMoves)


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
        examples=examples.START,
    )
    @refuses(
        UnknownGame,
        GameInContest,
        CopyOfOpenGame,
        CannotGenerate,
        NoVariantDaily,
        NoSuchDay,
        UnknownChallenge,
        UnknownContest,
        MembersOnly,
        NotJoined,
        Removed,
        NotStarted,
        ContestOver,
        NotInContest,
    )
    def post(self, request: Request) -> Response:
        """Start a game (201), or resume the one that is open (200).

        Give exactly one of `level`, `game`, `challenge`, `daily`, `own`, `practice` and `contest`.
        A `relaxed` attempt comes with its `answer`, whatever the player's own setting says. Report
        any help that you gave from that as `help_ms` or `helped`, when you end it.
        """
        body = read_body(shapes.StartSerializer, request)
        attempt, new = start_attempt(request, body)
        return Response(describe(attempt), status=201 if new else 200)


class OneAttempt(APIView):
    @extend_schema(responses=shapes.AttemptSerializer, examples=examples.READ)
    @refuses(UnknownAttempt)
    def get(self, request: Request, pk: int) -> Response:
        """One of your attempts, with its notes and moves."""
        return Response(describe(own_attempt(require_player(request), pk)))


class Moves(AttemptCall):
    @extend_schema(
        request=shapes.BatchSerializer, responses=shapes.SavedSerializer, examples=examples.SAVE
    )
    @refuses(*OF_PLAY, *OF_BATCH)
    def post(self, request: Request, pk: int) -> Response:
        """Save a batch of moves.

        Send the last `revision` that you know, and a `batch` id of your own. A batch is saved whole
        or not at all, and adds 1 to the revision. Resending it returns the revision that it made.

        Cells count from 0, row by row. A move's `t` is used for replays, and never for the time.
        The `changes` of one move are undone together. Those of a branch's `back` name every
        difference from the checkpoint, so a program that ignores `branch` reaches the same board.
        """
        player = require_player(request)
        return Response(save_moves(player, pk, _read_moves(read_batch, request, pk))._asdict())


class Pause(AttemptCall):
    @extend_schema(request=shapes.PauseSerializer, responses=shapes.AttemptSerializer)
    @refuses(UnknownAttempt, AttemptOver, NotInContest)
    def post(self, request: Request, pk: int) -> Response:
        """Stop the clock, which unranks the attempt."""
        body = read_body(shapes.PauseSerializer, request)
        return Response(describe(pause(require_player(request), pk, **body)))


class Resume(AttemptCall):
    @extend_schema(request=shapes.AgoSerializer, responses=shapes.AttemptSerializer)
    @refuses(UnknownAttempt, AttemptOver)
    def post(self, request: Request, pk: int) -> Response:
        """Start the clock again."""
        body = read_body(shapes.AgoSerializer, request)
        return Response(describe(resume(require_player(request), pk, **body)))


class Hint(AttemptCall):
    @extend_schema(request=None, responses=shapes.HintedAttemptSerializer, examples=examples.HINT)
    @refuses(*OF_PLAY, AlreadyRight, NotInContest)
    def post(self, request: Request, pk: int) -> Response:
        """Get a hint for the saved board and notes.

        It unranks the attempt and makes no move, so send its `changes` yourself, as one move. Each
        step in its `rests_on` follows from the digits and the steps before it. With the setting
        `auto_candidates`, its changes use `eliminated` in place of `notes`.
        """
        attempt, hint = take_hint(require_player(request), pk)
        return Response(describe_uncounted(attempt) | {"hint": asdict(hint)})


class Check(AttemptCall):
    @extend_schema(request=None, responses=shapes.CheckedAttemptSerializer, examples=examples.CHECK)
    @refuses(*OF_PLAY, AlreadyRight, NotInContest)
    def post(self, request: Request, pk: int) -> Response:
        """Find the mistakes on the saved board. It unranks the attempt, and makes no move."""
        attempt, wrong, undos = check(require_player(request), pk)
        return Response(describe_uncounted(attempt) | {"wrong": wrong, "undos": undos})


class Finish(AttemptCall):
    @extend_schema(
        request=shapes.FinishSerializer,
        responses=shapes.AttemptSerializer,
        examples=examples.FINISH,
    )
    @refuses(*OF_PLAY, *OF_BATCH, WrongBoard, LateFinish, NotInContest)
    def post(self, request: Request, pk: int) -> Response:
        """Finish a game, once however often it is sent.

        `elapsed_ms` is the server's time, and a ranked one is never shorter than a time that the
        server has already reported. After `late_finish`, send it again with `late` set to `keep`,
        for the server's time, or to `pause`, for your own, unranked. A relaxed finish takes your
        time without asking.
        """
        player = require_player(request)
        body = read_body(shapes.BoardSerializer, request)
        batch = _read_moves(read_last_batch, request, pk)
        _note_own_help(request, pk)
        return Response(describe(finish(player, pk, batch=batch, **body)))


class GiveUp(AttemptCall):
    @extend_schema(request=shapes.GiveUpSerializer, responses=shapes.AttemptSerializer)
    @refuses(UnknownAttempt, AttemptOver)
    def post(self, request: Request, pk: int) -> Response:
        """Give a game up. The reply has the answer, unless its contest is still on."""
        player = require_player(request)
        finished_t = read_body(shapes.GiveUpSerializer, request).get("finished_t")
        _note_own_help(request, pk)
        return Response(describe(give_up(player, pk, finished_t)))


class Discard(APIView):
    @extend_schema(request=None, responses=shapes.AttemptSerializer)
    @refuses(UnknownAttempt)
    def post(self, request: Request, pk: int) -> Response:
        """Stop listing and resuming a dealt game that has no move. A move brings it back."""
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

"""Where the time of an attempt went. Times are the player's own, kept within the server's."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import pairwise

from django.utils.translation import gettext_lazy as _

from accounts.models import Player, shown
from core.limits import Limit
from core.refusals import Forbidden, NotFound
from solves.board import Board, Move
from solves.hints import StagedHint, hint_for
from solves.models import Attempt, Source
from solves.play.deadline import close_overdue, close_overdue_at
from solves.state import move_log

REPLAYS = Limit("replay", 300)
# More steps than any chart or ghost can show. It bounds what is kept for each attempt.
MOST_FILL_COUNTS = 1000


class UnknownReplay(NotFound):
    code = "unknown_replay"
    detail = _("There is no such replay, or its player keeps it private.")


class FinishFirst(Forbidden):
    code = "finish_first"
    detail = _("Finish or give up this game first: the replay shows its answer.")


class SolveFirst(FinishFirst):
    detail = _("Until the contest ends, this is only for those who have solved its game.")


@dataclass(frozen=True)
class Stall:
    """The longest wait between two digits, and the step that was there to find."""

    from_ms: int
    to_ms: int
    board: Board
    hint: StagedHint

    @property
    def length_ms(self) -> int:
        return self.to_ms - self.from_ms


def find_replay(viewer: Player | None, attempt_id: int) -> Attempt:
    """Each one that is found counts towards the viewer's limit, since its log will be replayed."""
    over = Attempt.objects.over()
    on_show = Attempt.objects.filter(shown("player__")).select_related("game", "player__user")
    attempt = on_show.filter(pk=attempt_id).first()
    if attempt is None or (attempt.player.private and attempt.player != viewer):
        raise UnknownReplay
    if attempt.source == Source.CONTEST:
        close_overdue_at(attempt.game)
        close_overdue([attempt])
    if attempt.is_open:
        raise UnknownReplay
    if attempt.game.in_contest and not over.solved().filter(player=viewer, game=attempt.game):
        raise SolveFirst
    if viewer is None or not (
        attempt.player == viewer or over.filter(player=viewer, game=attempt.game_id).exists()
    ):
        raise FinishFirst
    REPLAYS.count(viewer.pk)
    return attempt


def timeline(attempt: Attempt) -> list[Move]:
    """The moves, with times that never go back and never pass the end."""
    moves, last = move_log(attempt), 0
    for move in moves:
        last = move["t"] = min(max(last, move["t"]), attempt.clock_ms)
    return moves


def fill_counts(attempt: Attempt, moves: list[Move] | None = None) -> list[tuple[int, int]]:
    """Each moment at which the number of filled cells changed, with that number."""
    if moves is None and not attempt.is_open:
        return list(_kept_fill_counts(attempt, attempt.started_at, attempt.clock_ms))
    return _fill_counts(attempt, timeline(attempt) if moves is None else moves)


@lru_cache(maxsize=256)
def _kept_fill_counts(attempt: Attempt, _started_at: datetime, _ms: int) -> list[tuple[int, int]]:
    """Anyone with a challenge's link reads its ghost, and the log of a solve never changes.

    Attempts compare by id. The times tell apart two that had one id, as after a restore.
    """
    return _fill_counts(attempt, timeline(attempt))


def _fill_counts(attempt: Attempt, moves: list[Move]) -> list[tuple[int, int]]:
    board, blanks = Board(attempt.game.puzzle), attempt.game.blanks
    counts = [(0, 0)]
    for move in moves:
        board.apply(move)
        if (filled := blanks - str(board).count("0")) != counts[-1][1]:
            counts.append((move["t"], filled))
    # A board that arrived without its moves was filled by the end, at least.
    if attempt.filled != counts[-1][1]:
        counts.append((attempt.clock_ms, attempt.filled))
    if len(counts) > MOST_FILL_COUNTS:
        stride = len(counts) // (MOST_FILL_COUNTS - 1) + 1
        return [*counts[:-1:stride], counts[-1]]
    return counts


def longest_stall(attempt: Attempt, moves: list[Move]) -> Stall | None:
    game = attempt.game
    board = Board(game.puzzle)
    # The times at which the digits changed, each with how many moves had been made by then.
    marks = [(0, 0)]
    for made, move in enumerate(moves, 1):
        before = str(board)
        board.apply(move)
        if str(board) != before:
            marks.append((move["t"], made))
    marks.append((attempt.clock_ms, len(moves) + 1))
    (from_ms, _made), (to_ms, ended_by) = max(
        pairwise(marks), key=lambda two: two[1][0] - two[0][0]
    )
    # With the notes made during the wait: they are what the player was looking at.
    board = Board(game.puzzle, moves[: ended_by - 1])
    if from_ms == to_ms or str(board) == game.answer:
        return None
    return Stall(from_ms, to_ms, board, hint_for(board, game.answer, game.geometry))

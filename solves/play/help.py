"""Help: anything that uses the answer. It unranks the attempt before it tells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.preferences import preferences_of
from core.gate import take_turn
from games.engine.hint import wrong_cells
from solves.board import Board
from solves.candidates import automatic_hint
from solves.hints import StagedHint, hint_for
from solves.logs import move_log
from solves.models import Attempt, Unranked
from solves.play.access import own_attempt
from solves.play.contest import refuse_in_contest
from solves.play.save import require_playing
from solves.refusals import AlreadyRight

# Far more than a game has steps. It bounds what is kept on the attempt's row.
MAX_HELP_TIMES = 500


def take_hint(player: Player, attempt_id: int) -> tuple[Attempt, StagedHint]:
    take_turn()
    attempt = _accept_help(player, attempt_id)
    # Outside the transaction: the search for a chain must not hold the database.
    board = Board(attempt.game.puzzle, move_log(attempt))
    preferences = preferences_of(player)
    find = automatic_hint if preferences["auto_candidates"] else hint_for
    hint = find(board, attempt.game.answer, attempt.game.geometry)
    first = hint.changes[0]
    if first.get("digit") and not preferences["clear_notes"]:
        hint = replace(hint, changes=[{"cell": first["cell"], "digit": first["digit"]}])
    return attempt, hint


def check(player: Player, attempt_id: int) -> tuple[Attempt, list[int], int]:
    """The wrong cells, and how many undos lead back to the last board with no mistake."""
    take_turn()
    attempt = _accept_help(player, attempt_id)
    answer = attempt.game.answer
    board = Board(attempt.game.puzzle, move_log(attempt))
    # A pattern, because looking at each cell of each board would cost more than the replay.
    no_mistake = re.compile("".join(f"[0{digit}]" for digit in answer))
    undos = board.undo_until(lambda grid: bool(no_mistake.match(grid)))
    return attempt, wrong_cells(attempt.board, answer), undos


@transaction.atomic
def report_help(player: Player, attempt_id: int, help_ms: Sequence[int]) -> None:
    """Help that a page gave by itself, from the answer. Reporting it again changes nothing."""
    attempt = own_attempt(player, attempt_id, lock=True)
    if attempt.is_open:
        now_ms = attempt.elapsed_ms
        times = {*attempt.help_ms, *(ms for ms in help_ms if ms <= now_ms)}
        attempt.unrank(Unranked.HELP)
        attempt.helped, attempt.help_ms = True, sorted(times)[:MAX_HELP_TIMES]
        attempt.save(update_fields=["unranked_reason", "later_reasons", "helped", "help_ms"])


@transaction.atomic
def _accept_help(player: Player, attempt_id: int) -> Attempt:
    attempt = own_attempt(player, attempt_id, lock=True)
    require_playing(attempt)
    refuse_in_contest(attempt)
    if attempt.board == attempt.game.answer:
        raise AlreadyRight(attempt)
    attempt.unrank(Unranked.HELP)
    attempt.helped, attempt.active_at = True, timezone.now()
    attempt.help_ms = [*attempt.help_ms, attempt.clock(attempt.active_at)][:MAX_HELP_TIMES]
    attempt.save(
        update_fields=["unranked_reason", "later_reasons", "helped", "help_ms", "active_at"]
    )
    return attempt

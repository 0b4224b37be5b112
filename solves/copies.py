"""Keeps a copy of a game in play from giving away its answer, or whether a digit is right."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.refusals import Refusal
from games.engine.assessment import Graded, Refused, assess
from games.engine.formats import Entry
from games.lookup import contest_games, originals_of
from games.models import Game
from solves.models import Attempt, Source
from solves.play.help import report_help

MAX_OPEN_ATTEMPTS = 200
# A start is cheap and common, so it searches fewer games than an entered puzzle does.
SEARCHED_AT_START = 5


class PuzzleInContest(Refusal):
    status = 409
    code = "not_available"
    detail = _("This puzzle is being played in a contest. Enter it again when that has ended.")


class CountsAsHelp(Refusal):
    status = 409
    code = "counts_as_help"
    detail = _(
        "You are playing this puzzle. Entering it here counts as help, "
        "so your time will not be ranked."
    )

    def __init__(self, attempt: Attempt) -> None:
        super().__init__()
        self.attempt = attempt

    def extra(self) -> dict[str, Any]:
        return {"attempt_id": self.attempt.pk}


class CopyOfOpenGame(Refusal):
    status = 409
    code = "copy_of_open_game"
    detail = _("This is a copy of a game that you are playing. Finish or give up that one first.")


def assess_entered(player: Player | None, entry: Entry, *, as_help: bool) -> Graded | Refused:
    """Even the reason for a refusal tells whether a digit that was added is right."""
    result = assess(entry)
    grid = entry.puzzle or ""
    answer = result.answer if isinstance(result, Graded) else ""
    attempts = _unhelped_attempts(player) if player else []
    playing = {attempt.game_id for attempt in attempts}
    contests = sorted(contest_games(), key=lambda game: game.pk not in playing)
    if any(originals_of(grid, entry.geometry, answer, contests)):
        raise PuzzleInContest
    by_game = {each.game: each for each in attempts if each.source != Source.CONTEST}
    for game in originals_of(grid, entry.geometry, answer, by_game):
        attempt = by_game[game]
        if not as_help:
            raise CountsAsHelp(attempt)
        report_help(attempt.player, attempt.pk, [attempt.elapsed_ms])
    return result


def refuse_copy_of_open_game(player: Player, game: Game) -> None:
    """Before a start or an answer key. The copy may be an old one, or someone else's."""
    if game.seed:
        return
    ranked = [one.game for one in _unhelped_attempts(player) if one.ranked and one.game != game]
    if any(originals_of(game.puzzle, game.geometry, game.answer, ranked, SEARCHED_AT_START)):
        raise CopyOfOpenGame


def _unhelped_attempts(player: Player) -> list[Attempt]:
    """The open ones, latest first. A player may go on correcting a puzzle of their own."""
    attempts = Attempt.objects.open().filter(player=player, helped=False, relaxed=False)
    attempts = attempts.exclude(source=Source.OWN, unranked_reason__gt="")
    return list(attempts.select_related("game").order_by("-active_at")[:MAX_OPEN_ATTEMPTS])

"""What a pupil has in place of the home page, a result and a game's link. None speaks of ranks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from clubs.assignments import Work, work_of
from clubs.models import Membership
from contests.history import contests_of
from front.home import level_buttons, open_attempts
from games.drawing import grid_rows
from games.models import Game, Variant
from solves.challenges import kind_in_words, rule_to_tell
from solves.models import Attempt, Status
from solves.play.clock import report_times

OPEN_GAMES_SHOWN = 6


def _place_of(player: Player) -> Membership | None:
    """None for the moment by which a pupil outlasts their class."""
    return Membership.objects.filter(player=player).select_related("club").first()


def _work_at(place: Membership | None, player: Player) -> list[Work]:
    return work_of(player, [place.club_id]) if place else []


def home(request: HttpRequest, player: Player) -> HttpResponse:
    place, attempts = _place_of(player), open_attempts(player)
    work = [one for one in _work_at(place, player) if one.rows]
    to_do = [one for one in work if one.next]
    offered = {row.game.pk for one in to_do if (row := one.next)}
    others = [one for one in attempts if one.game_id not in offered and not one.contest_code]
    levels = level_buttons(player, attempts, Variant.CLASSIC)
    context = {
        "club": place and place.club,
        "to_do": to_do,
        "finished": [one for one in work if not one.next],
        "contests": contests_of(place).coming if place else [],
        # The expected times are mostly grown-ups', and would only hurry a child.
        "levels": [level | {"expected_ms": None} for level in levels],
        "other_attempts": report_times(others[:OPEN_GAMES_SHOWN]),
    }
    return render(request, "front/pupil/home.html", context)


def result(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    game, player = attempt.game, attempt.player
    # While a contest is on, only their own board may be shown.
    in_contest = bool(attempt.contest_code and game.in_contest)
    work = _work_at(_place_of(player), player)
    own = [one for one in work if any(row.game == game for row in one.rows)]
    following = next((one for one in [*own, *work] if one.next), None)
    digits = attempt.board if in_contest else game.answer
    context = {
        "attempt": attempt,
        "is_solved": attempt.status == Status.SOLVED,
        "in_contest": in_contest,
        "rows": grid_rows(game.puzzle, digits, geometry=game.geometry),
        "own_work": own[0] if own else None,
        "following": following,
    }
    return render(request, "front/pupil/result.html", context)


def game_page(request: HttpRequest, game: Game, attempts: list[Attempt]) -> HttpResponse:
    if playing := next((one for one in reversed(attempts) if one.is_open), None):
        return redirect(playing)
    context = {
        "game": game,
        "kind": kind_in_words(game),
        "rule": rule_to_tell(game),
        "attempts": attempts,
    }
    return render(request, "front/pupil/game.html", context)

"""The pages for dailies and replays, and a link's picture."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.links import public_link
from core.parsing import read_date
from core.refusals import Invalid
from games.drawing import Cell, grid_rows
from games.lookup import find_game
from games.models import Game, Variant
from games.variants import shape_of
from solves.challenges import find_challenge
from solves.dailies import dailies_of
from solves.hints import StagedStep
from solves.models import Attempt
from solves.pictures import kept_picture
from solves.replay import Stall, fill_counts, find_replay, longest_stall, timeline
from solves.templatetags.attempts import clock

CHART_WIDTH, CHART_HEIGHT = 1000, 100
# A shorter wait is only the time that it takes to enter a digit.
SHORTEST_SHOWN_STALL_MS = 3000


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    dailies = dailies_of(current_player(request), read_date(request.GET.get("date")))
    context = {"dailies": dailies, "weekdays": WEEKDAYS_ABBR.values()}
    return render(request, "solves/daily.html", context)


@require_safe
@cache_control(max_age=600)
def picture(request: HttpRequest, code: str, site_name: str = "") -> HttpResponse:
    game = find_game(code)
    challenge = find_challenge(request.GET["c"], game) if "c" in request.GET else None
    png = kept_picture(
        public_link(request, (challenge or game).get_absolute_url()).url,
        game.level_id,
        clock(challenge.attempt.clock_ms) if challenge else "",
        asked_language(request),
        unranked=challenge is not None and not challenge.attempt.ranked,
        site_name=site_name,
        variant=game.variant,
    )
    return HttpResponse(png, content_type="image/png")


def asked_language(request: HttpRequest) -> str:
    language, known = request.GET.get("lang") or get_language(), dict(settings.LANGUAGES)
    if language not in known:
        raise Invalid("lang", _("Must be one of: %(names)s."), names=", ".join(known))
    return language


@require_safe
@never_cache
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    return show_replay(request, find_replay(current_player(request), pk))


def show_replay(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    """The caller has checked that the viewer may see the answer."""
    context = playback_context(attempt)
    stall = longest_stall(attempt, context["log"]["moves"])
    if stall and stall.length_ms >= SHORTEST_SHOWN_STALL_MS:
        context |= _stall_context(attempt, stall)
    return render(request, "solves/replay.html", context)


def playback_context(attempt: Attempt, leaps: Sequence[tuple[int, int]] = ()) -> dict[str, Any]:
    """What `solves/playback.html` needs. A leap is a move's index in the log, and its cell."""
    moves, puzzle = timeline(attempt), attempt.game.puzzle
    geometry = attempt.game.geometry
    steps = "".join(
        f"H{_x(attempt, t)}V{CHART_HEIGHT - CHART_HEIGHT * filled // attempt.game.blanks}"
        for t, filled in fill_counts(attempt, moves)
    )
    leap_times = [moves[index]["t"] for index, _cell in leaps]
    return {
        "attempt": attempt,
        "rows": grid_rows(puzzle, attempt.board, geometry=geometry),
        "log": {"puzzle": puzzle, "moves": moves, "leaps": leaps, "shape": shape_of(geometry)},
        "for_variants": geometry.variant != Variant.CLASSIC,
        "curve": f"M0 {CHART_HEIGHT}{steps}H{CHART_WIDTH}V{CHART_HEIGHT}Z",
        "leap_lines": "".join(f"M{_x(attempt, t)} 0V{CHART_HEIGHT}" for t in leap_times),
    }


def _stall_context(attempt: Attempt, stall: Stall) -> dict[str, Any]:
    game = attempt.game
    return {
        "stall": stall,
        "stall_rows": _rows(stall, stall.hint, game),
        "earlier_steps": [(step, _rows(stall, step, game)) for step in stall.hint.rests_on],
        "stall_band": f"M{_x(attempt, stall.from_ms)} 0H{_x(attempt, stall.to_ms)}V{CHART_HEIGHT}"
        f"H{_x(attempt, stall.from_ms)}Z",
    }


def _rows(stall: Stall, step: StagedStep, game: Game) -> list[list[Cell]]:
    _where, why, move = step.stages
    notes = {change["cell"]: change["notes"] for change in step.candidates}
    marks = dict.fromkeys(why.cells, "reason") | dict.fromkeys(move.targets, "target")
    shown = [notes.get(cell, []) for cell in game.geometry.cells]
    return grid_rows(game.puzzle, stall.board, shown, marks, geometry=game.geometry)


def _x(attempt: Attempt, t: int) -> int:
    return CHART_WIDTH * t // max(attempt.clock_ms, 1)


@require_safe
@never_cache
def lazy_panels(request: HttpRequest) -> HttpResponse:
    return render(request, "solves/play/lazy_panels.html")

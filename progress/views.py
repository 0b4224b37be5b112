"""The pages for profiles, a player's own data, reviews and drills."""

from dataclasses import asdict, dataclass
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player
from accounts.players import current_player, require_player
from core.once import repeatable
from core.refusals import Invalid
from games.drawing import grid_rows
from games.learn.lessons import LESSONS, Lesson
from games.learn.names import cell_name, technique_name
from games.lookup import find_technique
from games.models import Variant
from games.variants import ALL, LevelNotInVariant, find_level_of, listed_variant, shape_of
from progress.charts import activity_chart, review_chart, times_chart
from progress.drills import latest_round, start_round
from progress.export import csv_download, json_download
from progress.findings import record
from progress.models import DRILLS_A_ROUND, DrillOutcome, DrillRound
from progress.profiles import (
    FILTERS,
    Progress,
    find_profile,
    history_of,
    progress_of,
    read_choice,
    set_privacy,
)
from progress.reviews import GameReview, review_of
from progress.skills import standings, what_next
from solves.replay import find_replay, timeline
from solves.statistics import LevelFigures

# Whoever comes later than this has come for a new round, and not for the last one's summary.
SUMMARY_LIFE = timedelta(minutes=30)


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    return _show(request, find_profile(username, current_player(request)))


@require_safe
def own_profile(request: HttpRequest) -> HttpResponse:
    """Guests and pupils have progress too, but no name to put in an address."""
    player = current_player(request)
    if player and player.user and not player.is_pupil:
        return redirect("profile", player.user.username)
    return _show(request, player) if player else render(request, "progress/no_progress.html")


@cache_control(private=True)
def _show(request: HttpRequest, owner: Player) -> HttpResponse:
    viewer = current_player(request)
    is_mine = owner == viewer
    history = history_of(owner, request, variant=ALL)
    progress = progress_of(owner, ALL, viewer)
    charted = _charted(request, progress)
    offered = [one for one in FILTERS if not (owner.is_pupil and one.name == "ranked")]
    filters = [(one, request.GET.get(one.name, "")) for one in offered]
    variant = listed_variant(request, ALL)
    context = {
        "owner": owner,
        "owner_name": owner.pupil_name or (owner.user and owner.user.username),
        "is_mine": is_mine,
        "current_section": "/me/" if is_mine else None,
        "progress": progress,
        "level_rows": [
            one for one in progress.levels if one.solves or one.variant == Variant.CLASSIC
        ],
        "charted": charted,
        "chart_variants": _chart_variants(progress),
        "chart_levels": [one for one in progress.levels if one.variant == charted.variant],
        "times": times_chart(charted),
        "activity": activity_chart(progress.activity),
        "history": history,
        "filters": filters,
        "variants": Variant.choices,
        "chosen_variant": variant,
        "lacking": _lacking(variant, request.GET.get("level", "")),
        "is_filtered": variant != ALL or any(chosen for _one, chosen in filters),
    }
    return render(request, "progress/profile.html", context)


def _charted(request: HttpRequest, progress: Progress) -> LevelFigures:
    """The level asked for, else the one with the most solves."""
    asked = read_choice(request, "chart", [one.key for one in progress.levels])
    return max(progress.levels, key=lambda figures: (figures.key == asked, figures.solves))


def _chart_variants(progress: Progress) -> list[LevelFigures]:
    """For each variant that has been solved, its level with the most solves."""
    most: dict[Variant, LevelFigures] = {}
    for one in progress.levels:
        if one.solves > (most[one.variant].solves if one.variant in most else 0):
            most[one.variant] = one
    return list(most.values())


def _lacking(variant: str, level: str) -> str:
    """Why the filters can match nothing, if so. It is shown beside them, so that none is lost."""
    try:
        if level and variant != ALL:
            find_level_of(variant, level)
    except LevelNotInVariant as refusal:
        return str(refusal)
    return ""


@require_safe
def download(request: HttpRequest, *, as_csv: bool) -> HttpResponse | StreamingHttpResponse:
    player = current_player(request)
    if player is None:
        return redirect("own_profile")
    return csv_download(player) if as_csv else json_download(player)


@login_required
@require_POST
def privacy(request: HttpRequest) -> HttpResponse:
    """Each button sends one choice, so a stale page cannot undo the other."""
    name = "left_leaderboards" if "left_leaderboards" in request.POST else "private"
    choice = request.POST.get(name)
    if choice not in {"yes", "no"}:
        raise Invalid(name, _("Must be “yes” or “no”."))
    set_privacy(require_player(request), **{name: choice == "yes"})
    news = {
        ("private", "yes"): _("Your profile is private."),
        ("private", "no"): _("Your profile is public."),
        ("left_leaderboards", "yes"): _("You have left the leaderboards."),
        ("left_leaderboards", "no"): _("Your choice is saved."),
    }[name, choice]
    messages.success(request, news)
    return redirect("account_settings")


@dataclass(frozen=True)
class Needed:
    """A technique that the game needs, and how many of its steps the easiest way takes."""

    name: str
    label: str
    count: int
    lesson: Lesson | None


@require_safe
@never_cache
def review(request: HttpRequest, pk: int) -> HttpResponse:
    attempt = find_replay(current_player(request), pk)
    game, moves = attempt.game, timeline(attempt)
    found = review_of(attempt, moves)
    record(attempt, found)
    context = {
        "attempt": attempt,
        "review": found,
        "needed": _hardest_first(found),
        "mistakes": [
            (mistake, cell_name(mistake.cell, game.geometry)) for mistake in found.mistakes
        ],
        "stalled_ms": sum(stall.ms for stall in found.stalls),
        "has_digits": len(found.timeline) > 1,
        "chart": review_chart(found, attempt.clock_ms, game.blanks),
        "rows": grid_rows(game.puzzle, attempt.board, geometry=game.geometry),
        "for_variants": game.variant != Variant.CLASSIC,
        "game": {
            "shape": shape_of(game.geometry),
            "puzzle": game.puzzle,
            "answer": game.answer,
            "board": attempt.board,
            "elapsed_ms": attempt.clock_ms,
            "moves": moves,
            "timeline": [vars(moment) for moment in found.timeline],
            "stalls": [asdict(stall) for stall in found.stalls],
            "mistakes": [vars(mistake) for mistake in found.mistakes],
        },
    }
    return render(request, "progress/review.html", context)


def _hardest_first(found: GameReview) -> list[Needed]:
    return [
        Needed(name, technique_name(name), found.technique_counts[name], LESSONS.get(name))
        for name in reversed(found.techniques)
    ]


# A second start resumes the first.
@repeatable()
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@ensure_csrf_cookie
def drill(request: HttpRequest, name: str) -> HttpResponse:
    if request.method == "POST":
        start_round(request, name)
        return redirect("drill", name)
    context: dict[str, object] = {"technique": name, "lesson": LESSONS[find_technique(name)]}
    player = current_player(request)
    latest = latest_round(player, name) if player else None
    if latest and latest.finished_at is None:
        context |= {"round": latest, "numbers": range(1, DRILLS_A_ROUND + 1)}
        return render(request, "learn/drill.html", context)
    known = standings(player)
    context["standing"] = known[name]
    if latest and latest.finished_at and timezone.now() - latest.finished_at < SUMMARY_LIFE:
        context |= _summary(latest) | {"advice": what_next(player, known)}
    return render(request, "learn/drill_start.html", context)


def _summary(finished: DrillRound) -> dict[str, object]:
    drills = list(finished.drills.exclude(outcome="").order_by("number"))
    return {"drills": drills, "right": sum(one.outcome == DrillOutcome.RIGHT for one in drills)}

"""A player's times, activity and history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.players import current_player
from games.models import Variant
from games.variants import ALL, LevelNotInVariant, find_level_of, listed_variant
from progress.charts.activity import activity_chart
from progress.charts.times import times_chart
from progress.history import FILTERS, history_of, read_choice
from progress.profiles import Progress, find_profile, progress_of
from solves.statistics import LevelFigures


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    return _show(request, find_profile(username, current_player(request)))


@require_safe
def own_profile(request: HttpRequest) -> HttpResponse:
    """Guests have progress too, but no name to put in an address."""
    player = current_player(request)
    if player and player.user:
        return redirect("profile", player.user.username)
    return _show(request, player) if player else render(request, "progress/no_progress.html")


@cache_control(private=True)
def _show(request: HttpRequest, owner: Player) -> HttpResponse:
    viewer = current_player(request)
    is_mine = owner == viewer
    history = history_of(owner, request, variant=ALL)
    progress = progress_of(owner, ALL, viewer)
    charted = _charted(request, progress)
    filters = [(one, request.GET.get(one.name, "")) for one in FILTERS]
    variant = listed_variant(request, ALL)
    context = {
        "owner": owner,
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

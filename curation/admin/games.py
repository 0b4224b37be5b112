"""The admin for games. It shows no digits and no seed: `grid` does, after a click."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.players import require_player
from core.sentences import counted
from curation import changes
from curation.admin import game_bulk, game_list
from curation.admin.base import (
    DecidingAdmin,
    admin_page,
)
from curation.admin.game_export import export_action
from curation.admin.game_generate import generate
from games.drawing import grid_rows
from games.engine.grader import solving_path
from games.learn.names import cell_codes, technique_name
from games.learn.words import explain, inferences
from games.lookup import GameInContest, read_code
from games.models import Daily, Game
from games.variants import kind_label, levels_of
from games.words import level_word
from solves.play.start import mark_seen
from solves.templatetags.attempts import clock

SECRETS = ("puzzle", "answer", "seed", "layout")
FIGURES = ("solves", "median_time", "too_easy", "about_right", "too_hard")
Games = QuerySet[Game]
_MOVE = ngettext_lazy(
    "Move %(count)s game to %(level)s?", "Move %(count)s games to %(level)s?", "n"
)
_HAND_BACK = ngettext_lazy(
    "Hand %(count)s game back to the grader?", "Hand %(count)s games back to the grader?", "n"
)


def _count_column(name: str, label: Any) -> Callable[[Any, Game], int]:
    @admin.display(description=label, ordering=name)
    def column(_admin: Any, game: Game) -> int:
        return int(getattr(game, name))

    return column


@admin.register(Game)
class GameAdmin(DecidingAdmin):
    watched_fields = ("level", "level_curated", "status")
    list_display = ("code", "kind", "status", "technique", "score", *FIGURES)
    list_filter = (
        "variant",
        "level",
        "status",
        game_list.SolvesFilter,
        game_list.MedianFilter,
        game_list.VotesFilter,
        game_list.ScoreFilter,
        game_list.SeenFilter,
        "level_curated",
        game_list.TechniqueFilter,
        game_list.ImportFilter,
    )
    list_select_related = ("level",)
    search_fields = ("code__exact",)
    search_help_text = _("A game’s code, or its link.")
    # Each of these counts would read every solve once more.
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    fields = readonly_fields = (
        *("variant", "level", "level_curated", "status", "technique", "score", "blanks"),
        *FIGURES,
        "created_at",
    )
    actions = ("move", "hand_back", "retire", "restore", "publish", "schedule", export_action)
    change_form_template = "curation/game.html"
    change_list_template = "curation/games.html"

    solves = _count_column("solves", _("solves"))
    too_easy = _count_column("too_easy", _("too easy"))
    about_right = _count_column("about_right", _("about right"))
    too_hard = _count_column("too_hard", _("too hard"))

    @admin.display(description=_("level"), ordering="level")
    def kind(self, game: Game) -> str:
        return kind_label(game.variant, game.level_id)

    @admin.display(description=_("hardest technique"), ordering="technique_rank")
    def technique(self, game: Game) -> str:
        return technique_name(game.hardest)

    @admin.display(description=_("median time"), ordering="median_ms")
    def median_time(self, game: Any) -> str:
        return clock(None if game.median_ms is None else int(game.median_ms))

    @admin.display(description=_("blanks"))
    def blanks(self, game: Game) -> int:
        return game.blanks

    def get_view_on_site_url(self, obj: Game | None = None) -> str | None:
        """A future daily's link is closed until its day."""
        is_open = obj and Game.objects.reachable().filter(pk=obj.pk).exists()
        return super().get_view_on_site_url(obj) if is_open else None

    def has_schedule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.add_daily")

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """A filter on the digits would give them away without marking the game seen."""
        return not lookup.startswith(SECRETS) and super().lookup_allowed(lookup, value, request)

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("generate/", guard(generate), name="games_game_generate"),
            path("<int:pk>/grid/", guard(grid), name="games_game_grid"),
            *super().get_urls(),
        ]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[game_list.GameList]:
        return game_list.GameList

    def get_queryset(self, request: HttpRequest) -> Games:
        return Game.objects.alias(technique_rank=game_list.TECHNIQUE_RANK, **game_list.figures())

    def get_search_results(
        self, request: HttpRequest, queryset: Games, search_term: str
    ) -> tuple[Games, bool]:
        is_search = bool(search_term.strip())
        return (queryset.filter(code=read_code(search_term)) if is_search else queryset), False

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Game | None:
        game: Game | None = super().get_object(request, object_id, from_field)
        if game:
            game_list.add_figures([game])
        return game

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """The page's buttons are the list's actions, so that both follow the same rules."""
        if request.method != "POST":
            return super().change_view(request, object_id, form_url, extra_context)
        if not self.has_change_permission(request):
            raise PermissionDenied
        if not (game := self.get_object(request, object_id)):
            raise Http404
        name = request.POST.get("action", "move")
        if name not in {"move", "hand_back", "retire", "restore", "publish"}:
            raise BadRequest
        response: HttpResponse = getattr(self, name)(request, Game.objects.filter(pk=game.pk))
        return response

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        game = context["original"]
        context |= {
            "title": gettext("Game %(game)s") % {"game": game},
            "subtitle": None,
            "levels": [(level.value, level.label) for level in levels_of(game.variant)],
            "daily": Daily.objects.filter(game=game).first(),
            "possible": changes.possible_for(game),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description=_("Move to a level…"), permissions=["change"])
    def move(self, request: HttpRequest, games: Games) -> HttpResponse:
        form = game_bulk.LevelChoiceForm(request.POST if "level" in request.POST else None)
        if not form.is_valid():
            form.offer_levels_of(games)
            return game_bulk.ask_for_level(request, games, form)
        level = form.cleaned_data["level"]
        question = partial(counted, _MOVE, level=level_word(level))
        same_level = Q(level=level, level_curated=True)
        change = game_bulk.unless(changes.move_to(level), same_level=same_level)
        return game_bulk.confirm_then_run(request, games, change, question)

    @admin.action(description=_("Hand the level back to the grader…"), permissions=["change"])
    def hand_back(self, request: HttpRequest, games: Games) -> HttpResponse:
        question = partial(counted, _HAND_BACK)
        return game_bulk.confirm_then_run(request, games, changes.hand_back(), question)

    @admin.action(description=_("Retire: stop dealing"), permissions=["change"])
    def retire(self, request: HttpRequest, games: Games) -> HttpResponse:
        return game_bulk.run(request, games, changes.RETIRE)

    @admin.action(description=_("Restore: deal retired games again"), permissions=["change"])
    def restore(self, request: HttpRequest, games: Games) -> HttpResponse:
        return game_bulk.run(request, games, changes.RESTORE)

    @admin.action(description=_("Publish: deal unlisted games"), permissions=["change"])
    def publish(self, request: HttpRequest, games: Games) -> HttpResponse:
        return game_bulk.run(request, games, changes.PUBLISH)

    @admin.action(description=_("Schedule as a future daily…"), permissions=["schedule"])
    def schedule(self, request: HttpRequest, games: Games) -> HttpResponse | None:
        codes = list(games.values_list("code", flat=True)[:2])
        if len(codes) != 1:
            messages.warning(request, _("Choose one game to schedule."))
            return None
        return redirect(reverse("admin:games_daily_add", query={"game": codes[0]}))


def grid(request: HttpRequest, pk: int) -> HttpResponse:
    """Only for a POST, because it marks the game as seen."""
    if not any(map(request.user.has_perm, ("games.view_game", "games.change_game"))):
        raise PermissionDenied
    game = get_object_or_404(Game, pk=pk)
    if request.method != "POST":
        return redirect("admin:games_game_change", pk)
    if game.in_contest:
        messages.warning(request, GameInContest.detail)
        return redirect("admin:games_game_change", pk)
    mark_seen(require_player(request), [game.pk], with_answer=True)
    geometry = game.geometry
    path = solving_path(game.puzzle, geometry=geometry)
    steps = [
        {
            "technique": technique_name(step.technique),
            "words": explain(step, geometry),
            "links": inferences(step, geometry),
            "cells": "" if step.placements else cell_codes(step.cells, geometry),
        }
        for step in path
    ]
    return admin_page(
        request,
        "curation/grid.html",
        gettext("Game %(game)s") % {"game": game},
        game=game,
        rows=grid_rows(game.puzzle, game.answer, geometry=geometry),
        steps=steps,
        techniques=list(Counter(step["technique"] for step in steps).items()),
        unsolved=game.blanks - sum(len(step.placements) for step in path),
    )

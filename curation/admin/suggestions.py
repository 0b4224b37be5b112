"""The queue of games that seem mislevelled, each to accept or dismiss."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.stale_forms import Snapshot, say_nothing_changed
from curation.admin.base import (
    DecidingAdmin,
    curator_of,
    not_pressed,
)
from curation.admin.game_bulk import unless, why_stale
from curation.changes import RETIRE, move_to, solves_affected
from curation.history import record
from games.engine.levels import LEVELS_OF
from games.models import Game
from games.words import level_word
from ratings.estimates import QUEUE_SOLVES
from ratings.models import GameEstimate
from ratings.suggestions import Evidence, dismiss, evidence, judgeable, suggestions

STALE = _("Nothing was changed: that suggestion has changed or left the queue since you saw it.")


@dataclass(frozen=True, slots=True)
class Suggestion:
    evidence: Evidence
    movable: bool
    solves: int  # that accepting takes off level leaderboards
    retirable: bool = False


@admin.register(GameEstimate)
class SuggestionAdmin(DecidingAdmin):
    list_filter = ("game__variant", "game__level")
    list_per_page = 20
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()
    actions = None
    change_list_template = "curation/suggestions.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[GameEstimate]:
        return suggestions()

    def watched_rows(self, listed: Iterable[GameEstimate]) -> Iterable[Game]:
        return [estimate.game for estimate in listed]

    def get_urls(self) -> list[URLPattern]:
        """Only the list and its buttons: an estimate is learned, and has no form."""
        guard = self.admin_site.admin_view
        name = "ratings_gameestimate"
        return [
            path("", guard(self.changelist_view), name=f"{name}_changelist"),
            path("<int:pk>/accept/", guard(self.accept), name=f"{name}_accept"),
            path("<int:pk>/dismiss/", guard(self.dismiss), name=f"{name}_dismiss"),
        ]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        response = super().changelist_view(request, {"title": _("Games that seem mislevelled")})
        context = response.context_data if isinstance(response, TemplateResponse) else None
        if context and "cl" in context:
            context["rows"] = [_row(each) for each in evidence(context["cl"].result_list)]
            context["games"] = judgeable(request.GET.get("game__variant__exact"))
            context["least"] = QUEUE_SOLVES
        return response

    def accept(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not (self.has_change_permission(request) and request.user.has_perm("games.change_game")):
            raise PermissionDenied
        if request.method != "POST":
            not_pressed(request)
            return _back_to_queue(request)
        game = Game.objects.filter(pk=pk).first()
        # The button names the level, so that the curator gets the move that they saw.
        level = request.POST.get("level", "")
        if game is None or level not in LEVELS_OF[game.variant]:
            messages.warning(request, STALE)
            return _back_to_queue(request)
        suggested = suggestions().filter(suggested_level=level).values("game")
        change = unless(
            move_to(level),
            stale=Snapshot.sent_with(request).outdated(Game),
            withdrawn=~Q(pk__in=suggested) | Q(level=level),
        )
        outcome = change.make(curator_of(request), [pk])
        if outcome["changed"]:
            moved = {"game": game, "old": level_word(game.level_id), "level": level_word(level)}
            messages.success(request, gettext("Moved %(game)s from %(old)s to %(level)s.") % moved)
        elif outcome["stale"]:
            say_nothing_changed(request, why_stale(game))
        elif outcome["withdrawn"]:
            messages.warning(request, STALE)
        else:
            why = gettext("%(game)s is today’s daily, so it can move from tomorrow.")
            say_nothing_changed(request, why % {"game": game})
        return _back_to_queue(request)

    @transaction.atomic
    def dismiss(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if request.method != "POST":
            not_pressed(request)
            return _back_to_queue(request)
        queue = suggestions()
        # Locked, so that two curators decide once.
        game = Game.objects.select_for_update(no_key=True).filter(pk=pk).first()
        if game and Snapshot.sent_with(request).changed_fields(game):
            say_nothing_changed(request, why_stale(game))
        elif game and queue.filter(game=game).exists():
            dismiss(pk)
            record(curator_of(request), [game], "suggestion_dismissed")
            done = gettext("Dismissed the suggestion for %(game)s.")
            messages.success(request, done % {"game": game})
        else:
            messages.warning(request, STALE)
        return _back_to_queue(request)


def _row(found: Evidence) -> Suggestion:
    game = Game.objects.filter(pk=found.game.pk)
    if not found.suggested_level:
        return Suggestion(found, movable=False, solves=0, retirable=RETIRE.allowed(game).exists())
    change = move_to(found.suggested_level)
    leaving, _returning = solves_affected(change, game)
    return Suggestion(found, change.allowed(game).exists(), leaving)


def _back_to_queue(request: HttpRequest) -> HttpResponse:
    """With the same filter and page. The admin goes to the first page if that one is gone."""
    return redirect(reverse("admin:ratings_gameestimate_changelist", query=request.GET))

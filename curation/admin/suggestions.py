"""The queue of games that seem mislevelled, each to accept or dismiss."""

from typing import Any, NamedTuple, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from accounts.models import User
from curation.changes import move_to, record, solves_affected
from games.models import Game
from ratings.models import GameEstimate
from ratings.suggestions import Evidence, dismiss, evidence, suggestions

STALE = "Nothing was changed: that suggestion has changed or left the queue since you saw it."


class Row(NamedTuple):
    evidence: Evidence
    movable: bool
    solves: int  # that accepting takes off level leaderboards


@admin.register(GameEstimate)
class SuggestionAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_filter = ("game__level",)
    list_per_page = 20
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()
    actions = None
    change_list_template = "curation/suggestions.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: GameEstimate | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[GameEstimate]:
        return suggestions()

    def get_urls(self) -> list[URLPattern]:
        """Only the list and its buttons: an estimate is learned, and has no form."""
        guard = self.admin_site.admin_view
        name = "ratings_gameestimate"
        return [
            path("", guard(self.changelist_view), name=f"{name}_changelist"),
            path("<int:pk>/accept/", guard(require_POST(self.accept)), name=f"{name}_accept"),
            path("<int:pk>/dismiss/", guard(require_POST(self.dismiss)), name=f"{name}_dismiss"),
        ]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        response = super().changelist_view(request, {"title": "Games that seem mislevelled"})
        context = response.context_data if isinstance(response, TemplateResponse) else None
        if context and "cl" in context:
            context["rows"] = [_row(each) for each in evidence(context["cl"].result_list)]
        return response

    @transaction.atomic
    def accept(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not (self.has_change_permission(request) and request.user.has_perm("games.change_game")):
            raise PermissionDenied
        game, level = _suggestion(pk)
        # The button names the level, so that the curator gets the move that they saw.
        if not (game and level and level == request.POST.get("level")):
            messages.warning(request, STALE)
        elif move_to(level).make(cast("User", request.user), [pk])["changed"]:
            messages.success(request, f"Moved {game} from {game.level_id} to {level}.")
        else:
            messages.warning(request, f"{game} is today’s daily, so it can move from tomorrow.")
        return _back_to_queue(request)

    @transaction.atomic
    def dismiss(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        game, _level = _suggestion(pk)
        if game:
            dismiss(pk)
            record(cast("User", request.user), [game], "Dismissed the suggestion to move it.")
            messages.success(request, f"Dismissed the suggestion for {game}.")
        else:
            messages.warning(request, STALE)
        return _back_to_queue(request)


def _row(found: Evidence) -> Row:
    if not found.suggested_level:
        return Row(found, movable=False, solves=0)
    change, game = move_to(found.suggested_level), Game.objects.filter(pk=found.game.pk)
    leaving, _returning = solves_affected(change, game)
    return Row(found, change.allowed(game).exists(), leaving)


def _suggestion(pk: int) -> tuple[Game | None, str]:
    """Locks the game, so that a double click decides once."""
    game = Game.objects.select_for_update(no_key=True).filter(pk=pk).first()
    estimate = suggestions().filter(game=game).first() if game else None
    return (game, estimate.suggested_level) if estimate else (None, "")


def _back_to_queue(request: HttpRequest) -> HttpResponse:
    """With the same filter and page. The admin goes to the first page if that one is gone."""
    queue = reverse("admin:ratings_gameestimate_changelist")
    return redirect(f"{queue}?{request.GET.urlencode()}" if request.GET else queue)

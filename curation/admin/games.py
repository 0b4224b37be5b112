"""Looking at games, moving them between levels and retiring them."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from accounts.players import require_player
from games.drawing import grid_rows
from games.models import Game
from games.stock import move_games
from solves.play.seen import mark_seen


@admin.register(Game)
class GameAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("code", "level", "status", "score", "hardest", "created_at")
    list_filter = ("level", "status")
    search_fields = ("code__exact",)
    readonly_fields = ("code", "score", "hardest", "level_curated", "created_at")
    actions = ("retire",)
    change_form_template = "curation/game.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        grid = self.admin_site.admin_view(require_POST(self.grid))
        return [path("<int:pk>/grid/", grid, name="games_game_grid"), *super().get_urls()]

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        obj.save(update_fields=["status"])
        if "level" in form.changed_data:
            move_games([obj.pk], obj.level_id, curated=True)

    def grid(self, request: HttpRequest, pk: int) -> HttpResponse:
        """A POST, because it marks the game as seen."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        game = get_object_or_404(Game, pk=pk)
        mark_seen(require_player(request), [game.pk], with_answer=True)
        context = {
            "title": f"Game {game}",
            "game": game,
            "rows": grid_rows(game.puzzle, game.answer),
        }
        return render(
            request, "curation/grid.html", self.admin_site.each_context(request) | context
        )

    @admin.action(description="Retire: stop dealing these", permissions=["change"])
    def retire(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        retired = games.filter(status=Game.Status.PUBLISHED).update(status=Game.Status.RETIRED)
        messages.success(request, f"Retired {retired} games.")

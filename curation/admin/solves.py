"""Reviewing held solves."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from solves.models import Attempt, Review
from solves.play.review import review_solve


@admin.register(Attempt)
class AttemptAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("id", "player", "game", "level", "status", "clock_ms", "review", "held_reason")
    list_filter = ("review", "status", "level")
    list_select_related = ("player__user", "game", "level")
    fields = readonly_fields = list_display
    actions = ("approve",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Attempt | None = None) -> bool:
        # Deleting an account, which takes its attempts with it, asks about each of them.
        return obj is not None and "/accounts/user/" in request.path

    @admin.action(description="Approve these held solves", permissions=["change"])
    def approve(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        held = list(attempts.filter(review=Review.HELD))
        for attempt in held:
            review_solve(attempt, Review.APPROVED)
            self.log_change(request, attempt, "Approved.")
        messages.success(request, f"Approved {len(held)} solves.")

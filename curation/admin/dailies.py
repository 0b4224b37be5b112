"""The calendar of dailies: scheduling a game, and taking it off again."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from curation import scheduling
from curation.admin.game_bulk import admin_page, curator_of
from games.models import Daily, Game


class ScheduleForm(forms.Form):
    game = forms.ModelChoiceField(
        Game.objects.all(),
        to_field_name="code",
        widget=forms.TextInput,
        help_text="The code of a game that no player has seen. It becomes a daily of its level.",
        error_messages={"invalid_choice": "There is no game with this code."},
    )
    date = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class WhenFilter(admin.SimpleListFilter):
    title = parameter_name = "when"
    comparisons: ClassVar = {"future": "date__gt", "today": "date", "past": "date__lt"}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name.title()) for name in self.comparisons]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Daily]) -> QuerySet[Daily]:
        lookup = self.comparisons.get(self.value() or "")
        return queryset.filter(**{lookup: timezone.localdate()}) if lookup else queryset


@admin.register(Daily)
class DailyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("date", "level", "game_link", "scheduled")
    list_filter = (WhenFilter, "level")
    list_select_related = ("game", "level")
    ordering = ("-date", "level")
    fields = readonly_fields = list_display
    actions = ("unschedule",)

    @admin.display(description="game")
    def game_link(self, daily: Daily) -> str:
        url = reverse("admin:games_game_change", args=[daily.game_id])
        return format_html('<a href="{}">{}</a>', url, daily.game)

    @admin.display(description="when")
    def scheduled(self, daily: Daily) -> str:
        today = timezone.localdate()
        return "Future" if daily.date > today else "Today" if daily.date == today else "Past"

    def has_change_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return False

    def has_unschedule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.delete_daily")

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ScheduleForm(request.POST or None, initial=_suggestion(request.GET.get("game", "")))
        if form.is_valid():
            game, day = form.cleaned_data["game"], form.cleaned_data["date"]
            try:
                daily = scheduling.schedule(curator_of(request), game.pk, day)
            except scheduling.CannotSchedule as refusal:
                form.add_error(None, str(refusal))
            else:
                messages.success(request, f"Game {game} is the {daily}.")
                return redirect(f"{reverse('admin:games_daily_changelist')}?when=future")
        return admin_page(
            request, "daily_form", "Schedule a daily", form=form, submit="Schedule", opts=self.opts
        )

    @admin.action(description="Unschedule, and publish the games", permissions=["unschedule"])
    def unschedule(self, request: HttpRequest, dailies: QuerySet[Daily]) -> None:
        total = dailies.count()
        future = dailies.filter(date__gt=timezone.localdate())
        done = sum(scheduling.unschedule(curator_of(request), daily) for daily in future)
        if done:
            messages.success(request, f"Unscheduled {done:,}. Their games are published.")
        if done < total:
            messages.warning(request, f"Left out {total - done:,}: today’s and past dailies stay.")


def _suggestion(code: str) -> dict[str, Any]:
    game = Game.objects.filter(code=code).first() if code.isalnum() else None
    return {"game": code, "date": scheduling.next_free_day(game.level_id)} if game else {}

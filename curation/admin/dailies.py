"""The calendar of dailies: scheduling a game, and taking it off again."""

from collections.abc import Iterable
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
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from core.sentences import counted
from core.stale_forms import Snapshot, nothing_changed, say_nothing_changed
from curation import scheduling
from curation.admin.base import (
    DecidingAdmin,
    admin_page,
    curator_of,
)
from games.lookup import MAX_LINK_LENGTH, read_code
from games.models import Daily, Game

_WHEN = {"future": _("Future"), "today": _("Today"), "past": _("Past")}
_UNSCHEDULED = ngettext_lazy(
    "Unscheduled %(count)s. Its game is as it was before.",
    "Unscheduled %(count)s. Their games are as they were before.",
    "n",
)
_NOT_FUTURE = ngettext_lazy(
    "Left out %(count)s: today’s and past dailies stay.",
    "Left out %(count)s: today’s and past dailies stay.",
    "n",
)
_TOO_LATE = ngettext_lazy(
    "Left out %(count)s: unscheduled or begun since you loaded the page.",
    "Left out %(count)s: unscheduled or begun since you loaded the page.",
    "n",
)


class ScheduleForm(forms.Form):
    game = forms.CharField(
        label=_("Game"),
        max_length=MAX_LINK_LENGTH,
        help_text=_(
            "The code or link of a game that no player has seen. It becomes a daily of its level."
        ),
    )
    date = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def clean_game(self) -> Game:
        game = _game_named(self.cleaned_data["game"])
        if game is None:
            raise forms.ValidationError(gettext("There is no game with this code."))
        return game


class WhenFilter(admin.SimpleListFilter):
    title = _("when")
    parameter_name = "when"
    comparisons: ClassVar = {"future": "date__gt", "today": "date", "past": "date__lt"}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, str(_WHEN[name])) for name in self.comparisons]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Daily]) -> QuerySet[Daily]:
        lookup = self.comparisons.get(self.value() or "")
        return queryset.filter(**{lookup: timezone.localdate()}) if lookup else queryset


@admin.register(Daily)
class DailyAdmin(DecidingAdmin):
    list_display = ("date", "level", "game_link", "scheduled")
    list_filter = (WhenFilter, "level")
    list_select_related = ("game", "level")
    ordering = ("-date", "level")
    fields = readonly_fields = list_display
    actions = ("unschedule",)

    def watched_rows(self, listed: Iterable[Daily]) -> Iterable[Game]:
        """A daily never changes. It is either still there or gone."""
        return ()

    @admin.display(description=_("game"))
    def game_link(self, daily: Daily) -> str:
        url = reverse("admin:games_game_change", args=[daily.game_id])
        return format_html('<a href="{}">{}</a>', url, daily.game)

    @admin.display(description=_("when"))
    def scheduled(self, daily: Daily) -> str:
        today = timezone.localdate()
        when = "future" if daily.date > today else "today" if daily.date == today else "past"
        return str(_WHEN[when])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.add_daily")

    def has_change_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return False

    def has_unschedule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.delete_daily")

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        game = _game_named(request.GET.get("game", ""))
        form = ScheduleForm(request.POST or None, initial=_suggestion(game))
        if form.is_valid():
            game, day = form.cleaned_data["game"], form.cleaned_data["date"]
            shown = Snapshot.sent_with(request)
            try:
                daily = scheduling.schedule(curator_of(request), game.pk, day, shown)
            except scheduling.CannotSchedule as refusal:
                form.add_error(None, nothing_changed(str(refusal)))
            else:
                done = gettext("Game %(game)s is the %(daily)s.")
                messages.success(request, done % {"game": game, "daily": daily})
                return redirect(reverse("admin:games_daily_changelist", query={"when": "future"}))
        return admin_page(
            request,
            "curation/daily_form.html",
            gettext("Schedule a daily"),
            form=form,
            game=game,
            shown=Snapshot.of([game] if game else []).token,
            submit=gettext("Schedule"),
            opts=self.opts,
        )

    @admin.action(description=_("Unschedule"), permissions=["unschedule"])
    def unschedule(self, request: HttpRequest, dailies: QuerySet[Daily]) -> None:
        today, chosen = timezone.localdate(), list(dailies)
        future = [daily for daily in chosen if daily.date > today]
        done = sum(scheduling.unschedule(curator_of(request), daily) for daily in future)
        reasons = ((_NOT_FUTURE, len(chosen) - len(future)), (_TOO_LATE, len(future) - done))
        left_out = [counted(why, count) for why, count in reasons if count]
        if done:
            messages.success(request, counted(_UNSCHEDULED, done))
            for sentence in left_out:
                messages.warning(request, sentence)
        elif left_out:
            messages.warning(request, nothing_changed(*left_out))
        else:
            say_nothing_changed(request, gettext("no daily is left in this list."))


def _game_named(text: str) -> Game | None:
    """Reserved games too, so that the curator is told which daily one is."""
    return Game.objects.filter(code=read_code(text)).first()


def _suggestion(game: Game | None) -> dict[str, Any]:
    return {"game": game.code, "date": scheduling.next_free_day(game.level_id)} if game else {}

"""Moderation's pages: the queue of reports, a search for players and clubs, and the history.

Each list takes a fixed number of queries.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.db.models import Count, F, Prefetch, Q, QuerySet
from django.db.models.functions import Length
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.names import STAND_IN_KEY, name_key
from clubs.models import Club
from contests.models import Entrant
from core.stale_forms import Snapshot, say_nothing_changed
from curation import moderation
from curation.admin.base import (
    admin_page,
    curator_of,
    not_pressed,
    redirect_back,
)
from curation.curators import MODERATE, Recusal
from curation.history import entries_about
from curation.models import Complaint, Report
from game_collections.models import Collection
from solves.models import Attempt

PAGE_SIZE = 20
# For each button: the model of its row, and its verb.
BUTTONS: dict[str, tuple[Any, Callable[..., str | None]]] = {
    "ban": (Player, partial(moderation.ban, banned=True)),
    "unban": (Player, partial(moderation.ban, banned=False)),
    "require-name": (Player, partial(moderation.require_new_name, must=True)),
    "keep-name": (Player, partial(moderation.require_new_name, must=False)),
    "unlist": (Player, partial(moderation.unlist, off=True)),
    "relist": (Player, partial(moderation.unlist, off=False)),
    "rename-club": (Club, moderation.rename_club),
    "restore-club": (Club, moderation.restore_club_name),
    "hide-nickname": (Entrant, moderation.hide_nickname),
    "restore-nickname": (Entrant, moderation.restore_nickname),
    "feature": (Collection, partial(moderation.feature, on=True)),
    "unfeature": (Collection, partial(moderation.feature, on=False)),
    "hide-words": (Collection, partial(moderation.hide_words, hidden=True)),
    "restore-words": (Collection, partial(moderation.hide_words, hidden=False)),
    "dismiss": (Report, moderation.dismiss),
    "reopen": (Report, moderation.reopen),
}
# No name is this long, and SQLite refuses very long patterns.
MAX_QUERY_LENGTH = 200

Routes = dict[str, tuple[str, Callable[..., HttpResponse]]]


class ModerationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """None of Django's own lists or forms is here, since their filters could reach an email."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(MODERATE)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def routes(self) -> Routes:
        """By the end of each page's name, its path and its view."""
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        prefix = self.opts.label_lower.replace(".", "_")
        guard = permission_required(MODERATE, raise_exception=True)
        return [
            path(route, self.admin_site.admin_view(guard(view)), name=f"{prefix}_{name}")
            for name, (route, view) in self.routes().items()
        ]

    def show(
        self, request: HttpRequest, template: str, title: str, rows: QuerySet[Any], **more: Any
    ) -> HttpResponse:
        page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
        more["recusal"] = Recusal(curator_of(request), MODERATE)
        return admin_page(request, f"moderation/{template}.html", title, page=page, **more)


@admin.register(Report)
class ReportAdmin(ModerationAdmin):
    def routes(self) -> Routes:
        return {
            "changelist": ("", require_safe(self.waiting)),
            "settled": ("settled/", require_safe(self.settled)),
            "find": ("find/", require_safe(self.find)),
            "log": ("history/", require_safe(self.history)),
            "press": ("do/<slug:button>/<int:pk>/", self.press),
        }

    def waiting(self, request: HttpRequest) -> HttpResponse:
        return self.show(request, "queue", _("Reports"), waiting_reports())

    def settled(self, request: HttpRequest) -> HttpResponse:
        return self.show(request, "queue", _("Settled reports"), settled_reports())

    def find(self, request: HttpRequest) -> HttpResponse:
        query = request.GET.get("q", "")
        clubs = Paginator(clubs_named(query), PAGE_SIZE).get_page(request.GET.get("clubs"))
        players = players_named(query)
        title = _("Players and clubs")
        return self.show(request, "find", title, players, query=query, clubs=clubs)

    def history(self, request: HttpRequest) -> HttpResponse:
        entries = entries_about(Player, Club, Entrant, Collection)
        entries = entries.select_related("user", "content_type")
        return self.show(request, "history", _("History of moderation"), entries.order_by("-pk"))

    def press(self, request: HttpRequest, button: str, pk: int) -> HttpResponse:
        if button not in BUTTONS:
            raise Http404
        model, verb = BUTTONS[button]
        row = model.objects.filter(pk=pk).first()
        typed = {"name": request.POST.get("name", "")} if button == "rename-club" else {}
        if request.method != "POST":
            not_pressed(request)
            return redirect("admin:curation_report_changelist")
        if row is None:
            say_nothing_changed(request, str(moderation.GONE))
        elif why := verb(curator_of(request), row, shown=Snapshot.sent_with(request), **typed):
            say_nothing_changed(request, why)
        else:
            # The quotes keep the admin from giving the name a capital.
            messages.success(request, _done(button) % {"name": f"“{row}”"})
        return redirect_back(request, "admin:curation_report_changelist")


def _done(button: str) -> str:
    return {
        "ban": _("%(name)s is banned."),
        "unban": _("%(name)s is no longer banned."),
        "require-name": _("%(name)s has to choose a new name."),
        "keep-name": _("%(name)s may keep their name."),
        "unlist": _("%(name)s is off the leaderboards."),
        "relist": _("%(name)s is back on the leaderboards."),
        "rename-club": _("The club is renamed."),
        "restore-club": _("The club has its earlier name back."),
        "hide-nickname": _("The nickname is hidden."),
        "restore-nickname": _("The nickname is shown again."),
        "feature": _("The collection is featured."),
        "unfeature": _("The collection is no longer featured."),
        "hide-words": _("The collection’s words are hidden."),
        "restore-words": _("The collection’s words are shown again."),
        "dismiss": _("The report is dismissed."),
        "reopen": _("The report is open again."),
    }[button]


def waiting_reports() -> QuerySet[Report]:
    """What most people have reported comes first, and then what has waited longest."""
    reports = _in_full(Report.objects.waiting()).annotate(reporters=Count("complaints"))
    return reports.order_by("-reporters", "pk")


def settled_reports() -> QuerySet[Report]:
    return _in_full(Report.objects.settled()).order_by(F("settled_at").desc(nulls_last=True), "-pk")


def reports_of(solve: Attempt) -> QuerySet[Report]:
    return _in_full(Report.objects.filter(solve=solve)).order_by("-pk")


def players_named(query: str) -> QuerySet[Player]:
    """With no query, those under a restriction. An exact match is the shortest."""
    accounts = Player.objects.filter(user__isnull=False).exclude(user__name_key=STAND_IN_KEY)
    key = name_key(query[:MAX_QUERY_LENGTH])
    restricted = Q(banned=True) | Q(must_rename=True) | Q(off_leaderboards=True)
    wanted = Q(user__name_key__contains=key) if key else restricted
    found = accounts.filter(wanted).select_related("user")
    return found.order_by(Length("user__name_key"), "user__name_key")


def clubs_named(query: str) -> QuerySet[Club]:
    """With no query, those that bear a name from a curator."""
    text = " ".join(query[:MAX_QUERY_LENGTH].replace("\0", "").split())
    wanted = Q(name__icontains=text) if text else Q(renaming__after=F("name"))
    return Club.objects.filter(wanted).select_related("renaming").order_by(Length("name"), "pk")


def _in_full(reports: QuerySet[Report]) -> QuerySet[Report]:
    complaints = Complaint.objects.select_related("reporter__user").order_by("pk")
    related = reports.select_related(
        "player__user",
        "club__renaming",
        "solve__player__user",
        "entrant__hidden",
        "collection__owner__user",
    )
    return related.prefetch_related(Prefetch("complaints", complaints))

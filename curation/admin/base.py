"""What the curators' admin pages share."""

from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext, ngettext

from accounts.models import User
from core.stale_forms import Snapshot, WatchingAdmin, say_nothing_changed
from curation.history import entry_text
from games.models import Game

# The fields by which a list names an action and its rows.
ACTION_FIELDS = ("action", "select_across", ACTION_CHECKBOX_NAME)


def curator_of(request: HttpRequest) -> User:
    return cast("User", request.user)


def admin_page(request: HttpRequest, template: str, title: str, **more: Any) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": title, "opts": Game._meta, **more}
    return render(request, template, context)


def posted(request: HttpRequest, *names: str) -> list[tuple[str, str]]:
    """Those fields of the request, for a page that sends them again."""
    return [(name, value) for name in names for value in request.POST.getlist(name)]


def redirect_back(request: HttpRequest, otherwise: str) -> HttpResponse:
    back = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host())
    return redirect(back if is_ours else otherwise)


def not_pressed(request: HttpRequest) -> None:
    """For a GET of a button's address, where logging in leads after a session has ended."""
    say_nothing_changed(request, gettext("if you had to log in again, press the button once more."))


class DecidingAdmin(WatchingAdmin):
    """For rows that the site makes and curators decide about. Its pages carry a snapshot."""

    entry_text = staticmethod(entry_text)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def watched_rows(self, listed: Iterable[Any]) -> Iterable[Model]:
        """The rows that decisions about these objects rest on."""
        return listed

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        context = response.context_data if isinstance(response, TemplateResponse) else None
        if context and "cl" in context:
            context["shown"] = Snapshot.of(self.watched_rows(context["cl"].result_list)).token
        return response

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context.setdefault("shown", Snapshot.of(self.watched_rows([context["original"]])).token)
        return super().render_change_form(request, context, *args, **kwargs)

    def response_action(
        self, request: HttpRequest, queryset: QuerySet[Any], *args: Any, **kwargs: Any
    ) -> HttpResponse | None:
        """Ticked rows reach the action even if they have left the list's filter meanwhile."""
        ticked = set(request.POST.getlist(ACTION_CHECKBOX_NAME))
        if not ticked or forms.BooleanField().to_python(request.POST.get("select_across")):
            return super().response_action(request, queryset, *args, **kwargs)
        ids = [pk for pk in ticked if pk.isdecimal() and len(pk) < 19]
        rows = self.get_queryset(request).filter(pk__in=ids)
        gone = len(ticked) - rows.count()
        if gone == len(ticked):
            why = gettext("what you chose has been removed since you loaded the page.")
            say_nothing_changed(request, why)
            return None
        if gone and "index" in request.POST:  # Later steps of the same action do not repeat it.
            notice = ngettext(
                "Left out %(count)s row: removed since you loaded the page.",
                "Left out %(count)s rows: removed since you loaded the page.",
                gone,
            )
            messages.warning(request, notice % {"count": f"{gone:,}"})
        return super().response_action(request, rows, *args, **kwargs)

"""The admin's pages that join several apps: accounts, and the host's name and pages."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.admin import UserAdmin
from accounts.models import LastSuperuser, Player, User, are_last_superusers
from clubs.membership import Succession, successions
from core.stale_forms import FreshFormAdmin
from front.models import ONLY_ROW, Page, Site
from services.deletion import delete_player


class HostAdmin(FreshFormAdmin):
    """These speak for the whole site, so no permission opens them to anyone but a superuser."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return _is_host(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_host(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return _is_host(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_host(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_host(request)


@admin.register(Site)
class SiteAdmin(HostAdmin):
    fields = watched_fields = ("name", "contact", "lists_stored_data")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """A list of one row would only be a step on the way to its form."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        Site.objects.get_or_create(pk=ONLY_ROW)
        return redirect("admin:front_site_change", ONLY_ROW)


@admin.register(Page)
class PageAdmin(HostAdmin):
    fields = watched_fields = ("kind", "language", "text")
    list_display = ("kind", "language", "changed_at")

    def view_on_site(self, page: Page) -> str:
        return page.get_absolute_url()


def _is_host(request: HttpRequest) -> bool:
    return request.user.is_active and request.user.is_superuser


@admin.register(User)
class AccountAdmin(UserAdmin):
    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_player(obj.player)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for player in Player.objects.filter(user__in=queryset):
            delete_player(player)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """An account takes its attempts with it, which nobody may delete one by one."""
        if are_last_superusers(objs):
            raise LastSuperuser
        listed: list[str | list[str]] = []
        for user in objs:
            listed.append(str(user))
            if clubs := [_fate_of(club) for club in successions(user.player)]:
                listed.append(clubs)
        return listed, {_("accounts, with all their games"): len(objs)}, set(), []


def _fate_of(succession: Succession) -> str:
    names = {"club": succession.club.name, "heir": succession.heir_name}
    if succession.heir_id:
        return _("Their club “%(club)s” passes to %(heir)s.") % names
    return _("Their club “%(club)s” has no other member, and is deleted.") % names

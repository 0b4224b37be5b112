"""Where the host names the site and writes its pages."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from core.stale_forms import FreshFormAdmin
from front.models import ONLY_ROW, Page, Site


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

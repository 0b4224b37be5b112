"""API tokens in the admin. Knox's own pages have no translations."""

from typing import Any, cast

from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from knox.admin import AuthTokenAdmin
from knox.models import AuthToken

from core.stale_forms import FreshFormAdmin

LABELS = {
    "digest": pgettext_lazy("of a token", "hash"),
    "token_key": pgettext_lazy("of a token", "first characters"),
    "user": _("user"),
    "created": pgettext_lazy("of a token", "created"),
    "expiry": pgettext_lazy("of a token", "expiry"),
}
for name, label in LABELS.items():
    cast("Any", AuthToken._meta.get_field(name)).verbose_name = label

admin.site.unregister(AuthToken)


@admin.register(AuthToken)
class TokenAdmin(FreshFormAdmin, AuthTokenAdmin):
    list_display = ("token_key", "user", "created", "expiry")
    watched_fields = ("expiry",)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """A changed hash would make a second token, and leave the first without its expiry."""
        return ["digest", "token_key", "user"] if obj else []

    def save_model(self, request: HttpRequest, obj: AuthToken, form: Any, change: bool) -> None:
        obj.save()
        if not change:
            notice = _("Copy the token, since it is shown only once: %(token)s")
            messages.info(request, notice % {"token": form.token})

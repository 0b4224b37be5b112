"""API tokens in the admin. Knox's own pages have no translations."""

from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from knox.admin import AuthTokenAdmin
from knox.models import AuthToken

from accounts.models import User
from accounts.resets import may_take_over
from accounts.tokens import SHOWN_ALREADY
from core.once import done_once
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

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A later expiry brings a token back, and with it its account's rights."""
        allowed: bool = super().has_change_permission(request, obj)
        return allowed and (obj is None or may_take_over(cast(User, request.user), obj.user))

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        def check_owner(user: User) -> None:
            if not may_take_over(cast(User, request.user), user):
                raise ValidationError(_("This account has rights that you lack."))

        return super().formfield_for_foreignkey(
            db_field, request, validators=[check_owner], **kwargs
        )

    def save_model(self, request: HttpRequest, obj: AuthToken, form: Any, change: bool) -> None:
        """Knox would put a new token in a message, which a cookie or the session keeps."""
        obj.save()
        if not change:
            vars(obj)["secret"] = form.token

    def response_add(
        self, request: HttpRequest, obj: AuthToken, post_url_continue: str | None = None
    ) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"title": _("New token"), "token": obj}
        page = render(request, "accounts/admin_new_token.html", context)
        url = reverse("admin:knox_authtoken_changelist")
        return done_once(page, url=url, notice=str(SHOWN_ALREADY))

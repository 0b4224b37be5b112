"""Accounts in the admin."""

from typing import Any, cast

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.leaving import remove_player
from accounts.models import User
from accounts.resets import may_take_over, reset_path
from core.links import Link, public_link

RIGHTS = ["is_staff", "is_superuser", "groups", "user_permissions"]


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "date_joined", "is_active", "is_staff"]
    search_fields = ["username", "name_key", "email"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        (_("Permissions"), {"fields": ["is_active", *RIGHTS]}),
    ]
    actions = ["make_reset_links"]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Changing a password or an email address takes an account over, as a link does."""
        allowed = super().has_change_permission(request, obj)
        return allowed and (obj is None or may_take_over(cast(User, request.user), obj))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return [*self.readonly_fields, *([] if cast(User, request.user).is_superuser else RIGHTS)]

    @admin.action(description="Make password reset links", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = [(user, self._reset_link(request, user)) for user in users]
        context = {**self.admin_site.each_context(request), "title": "Reset links", "links": links}
        return render(request, "accounts/admin_reset_links.html", context)

    def _reset_link(self, request: HttpRequest, user: User) -> Link | None:
        if not user.is_active or not self.has_change_permission(request, user):
            return None
        self.log_change(request, user, "Made a password reset link.")
        return public_link(request, reset_path(user))

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        remove_player(obj.player.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for player_id in list(queryset.values_list("player", flat=True)):
            remove_player(player_id)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """An account takes its attempts with it, which nobody may delete one by one."""
        return (
            [str(user) for user in objs],
            {"accounts, with all their games": len(objs)},
            set(),
            [],
        )

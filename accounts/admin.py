"""Accounts in the admin."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "date_joined", "is_active", "is_staff"]
    search_fields = ["username", "name_key", "email"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """An account takes its attempts with it, which nobody may delete one by one."""
        return (
            [str(user) for user in objs],
            {"accounts, with all their games": len(objs)},
            set(),
            [],
        )

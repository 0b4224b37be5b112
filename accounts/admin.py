"""Accounts in the admin."""

from collections.abc import Callable, Iterator
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.forms import CheckboxSelectMultiple
from django.forms.models import ModelChoiceIterator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from accounts import name_admin, token_admin  # noqa: F401
from accounts.models import (
    SUPERUSER_FLAGS,
    LastSuperuser,
    User,
    are_last_superusers,
    changing_access,
)
from accounts.resets import may_take_over, reset_path
from accounts.stand_in import STAND_IN_KEY
from core.links import Link, public_link
from core.stale_forms import FreshFormAdmin, nothing_changed

RIGHTS = ["is_staff", "is_superuser", "groups", "user_permissions"]

admin.site.unregister(Group)


# Django stores the names of its four rights in English.
_RIGHT_NAMES = {
    "add": _("Can add %(model)s"),
    "change": _("Can change %(model)s"),
    "delete": _("Can delete %(model)s"),
    "view": _("Can view %(model)s"),
}


def _right_name(right: Permission) -> str:
    kind = right.content_type
    name = _RIGHT_NAMES.get(right.codename.removesuffix(f"_{kind.model}"))
    return f"{kind} | {name % {'model': kind.name} if name else gettext(right.name)}"


class UsefulRights(ModelChoiceIterator):  # type: ignore[type-arg]
    """A right over a model that has no page in the admin opens nothing."""

    def __iter__(self) -> Iterator[Any]:
        for right in self.queryset:
            if admin.site.is_registered(right.content_type.model_class()):
                yield self.choice(right)


class RightsAdmin(FreshFormAdmin):
    """Lists rights in the reader's language. Django's own chooser is only partly translated."""

    filter_horizontal = ()

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        kwargs["widget"] = CheckboxSelectMultiple
        field: Any = super().formfield_for_manytomany(db_field, request, **kwargs)
        if field and db_field.related_model is Permission:
            field.iterator = UsefulRights
            field.queryset = field.queryset.select_related("content_type")
            field.label_from_instance = _right_name
        return field


@admin.register(Group)
class GroupAdmin(RightsAdmin, auth_admin.GroupAdmin):
    watched_fields = ("name", "permissions")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Only links to rights and members go with a group, and Django words those in English."""
        return (
            [str(group) for group in objs],
            {Group._meta.verbose_name_plural: len(objs)},
            set(),
            [],
        )


class UserForm(auth_forms.UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        # A flag that the editor may not change is not on the form.
        keeps_flags = all(self.cleaned_data.get(flag, True) for flag in SUPERUSER_FLAGS)
        if not keeps_flags and are_last_superusers([self.instance]):
            raise ValidationError(LastSuperuser.detail)
        return super().clean()


def _keeping_a_superuser(view: Callable[..., Any]) -> Callable[..., Any]:
    """Says on the list of accounts, rather than on an error page, why nothing happened."""

    def guarded(self: "UserAdmin", request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return view(self, request, *args, **kwargs)
        except LastSuperuser as refusal:
            messages.error(request, nothing_changed(str(refusal)))
            return redirect("admin:accounts_user_changelist")

    return guarded


class UserAdmin(RightsAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    """`front.admin` adds deletion, which joins several apps, and registers it."""

    watched_fields = ("username", "email", "is_active", *RIGHTS)
    list_display = ["username", "email", "date_joined", "is_active", "is_staff"]
    search_fields = ["username", "name_key", "email"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        (_("Permissions"), {"fields": ["is_active", *RIGHTS]}),
    ]
    actions = ["make_reset_links"]
    form = UserForm
    delete_view = _keeping_a_superuser(auth_admin.UserAdmin.delete_view)
    response_action = _keeping_a_superuser(auth_admin.UserAdmin.response_action)
    user_change_password = _keeping_a_superuser(auth_admin.UserAdmin.user_change_password)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Takes the locks in their order before the form is checked, so that its checks hold."""
        user = self.get_object(request, unquote(object_id)) if request.method == "POST" else None
        if user is None:
            return super().change_view(request, object_id, form_url, extra_context)
        with changing_access(User.objects.filter(pk=user.pk)):
            return super().change_view(request, object_id, form_url, extra_context)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(name_key=STAND_IN_KEY)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Changing a password or an email address takes an account over, as a link does."""
        allowed = super().has_change_permission(request, obj)
        return allowed and (obj is None or may_take_over(cast(User, request.user), obj))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return [*self.readonly_fields, *([] if cast(User, request.user).is_superuser else RIGHTS)]

    @admin.action(description=_("Make password reset links"), permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = [(user, self._reset_link(request, user)) for user in users]
        context = {
            **self.admin_site.each_context(request),
            "title": _("Reset links"),
            "links": links,
        }
        return render(request, "accounts/admin_reset_links.html", context)

    def _reset_link(self, request: HttpRequest, user: User) -> Link | None:
        if not user.is_active or not self.has_change_permission(request, user):
            return None
        self.log_change(request, user, gettext_noop("Made a password reset link."))
        return public_link(request, reset_path(user))

"""Accounts, their API tokens and the refused words in the admin."""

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
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from knox.admin import AuthTokenAdmin, AuthTokenCreateForm
from knox.models import AuthToken

from accounts.forms import TokenForm
from accounts.models import (
    SUPERUSER_FLAGS,
    LastSuperuser,
    RefusedWord,
    TokenName,
    User,
    are_last_superusers,
    changing_access,
    is_pupil,
)
from accounts.names import STAND_IN_KEY
from accounts.passwords import may_take_over, reset_path
from accounts.tokens import SHOWN_ALREADY, name_of
from core.links import Link, public_link
from core.once import done_once
from core.stale_forms import FreshFormAdmin, nothing_changed

RIGHTS = ["is_staff", "is_superuser", "groups", "user_permissions"]
# Django stores the names of its four rights in English.
_RIGHT_NAMES = {
    "add": _("Can add %(model)s"),
    "change": _("Can change %(model)s"),
    "delete": _("Can delete %(model)s"),
    "view": _("Can view %(model)s"),
}

LABELS = {
    "digest": pgettext_lazy("of a token", "hash"),
    "token_key": pgettext_lazy("of a token", "first characters"),
    "user": _("user"),
    "created": pgettext_lazy("of a token", "created"),
    "expiry": pgettext_lazy("of a token", "expiry"),
}


admin.site.unregister(Group)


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
        """Pupils are their teachers' to manage."""
        users = super().get_queryset(request).exclude(name_key=STAND_IN_KEY)
        return users.exclude(is_pupil("player__"))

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


@admin.register(RefusedWord)
class RefusedWordAdmin(FreshFormAdmin):
    list_display = watched_fields = ("word", "anywhere")
    search_fields = ["word"]


for name, label in LABELS.items():
    cast("Any", AuthToken._meta.get_field(name)).verbose_name = label


admin.site.unregister(AuthToken)


class NewTokenForm(AuthTokenCreateForm):
    name = TokenForm.base_fields["name"]


@admin.register(AuthToken)
class TokenAdmin(FreshFormAdmin, AuthTokenAdmin):
    add_form = NewTokenForm
    list_display = ("token_key", "token_name", "user", "created", "expiry")  # type: ignore[assignment]
    list_select_related = ("user", "named")
    search_fields = [*AuthTokenAdmin.search_fields, "named__name"]
    watched_fields = ("expiry",)

    @admin.display(description=_("token name"), ordering="named__name")
    def token_name(self, token: AuthToken) -> str:
        return name_of(token)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """A changed hash would make a second token, and leave the first without its expiry."""
        return ["digest", "token_key", "token_name", "user"] if obj else []

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A later expiry brings a token back, and with it its account's rights."""
        allowed: bool = super().has_change_permission(request, obj)
        return allowed and (obj is None or may_take_over(cast(User, request.user), obj.user))

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        def check_owner(user: User) -> None:
            if not may_take_over(cast(User, request.user), user):
                raise ValidationError(_("This account has rights that you lack."))
            if user != request.user and user.has_two_factor:
                raise ValidationError(
                    _("This account has two-factor log-in, so only its owner can make it a token.")
                )

        return super().formfield_for_foreignkey(
            db_field, request, validators=[check_owner], **kwargs
        )

    def save_model(self, request: HttpRequest, obj: AuthToken, form: Any, change: bool) -> None:
        """Knox would put a new token in a message, which a cookie or the session keeps."""
        obj.save()
        if not change:
            vars(obj)["secret"] = form.token
            if name := form.cleaned_data["name"]:
                TokenName.objects.create(token=obj, name=name)

    def response_add(
        self, request: HttpRequest, obj: AuthToken, post_url_continue: str | None = None
    ) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"title": _("New token"), "token": obj}
        page = render(request, "accounts/admin_new_token.html", context)
        url = reverse("admin:knox_authtoken_changelist")
        return done_once(page, url=url, notice=str(SHOWN_ALREADY))

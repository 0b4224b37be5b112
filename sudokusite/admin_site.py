"""Makes Django's admin this site's own."""

from typing import cast

from allauth.account.decorators import secure_admin_login
from allauth.account.utils import get_next_redirect_url
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from knox.models import AuthToken

from accounts.models import User
from accounts.two_factor import is_required_of
from front.identity import site_name
from solves.models import Attempt


def adapt(site: AdminSite) -> None:
    # The admin's own forms would check passwords without the limits on logging in.
    site.login = secure_admin_login(_enter)  # type: ignore[method-assign]
    site.password_change = _change_password  # type: ignore[assignment]
    site.has_permission = _may_enter  # type: ignore[method-assign]
    # Its page would show the secrets, and let one admin remove another's second factor.
    site.unregister(Authenticator)
    site.site_header = site.site_title = lazy(site_name, str)()
    # Titles and breadcrumbs would otherwise show the names of libraries.
    for label in ("auth", "knox"):
        apps.get_app_config(label).verbose_name = _("Accounts")
    AuthToken._meta.verbose_name = _("API token")
    AuthToken._meta.verbose_name_plural = _("API tokens")
    # Only the admin shows this model's name.
    Attempt._meta.verbose_name = pgettext_lazy("in the admin", "attempt")
    Attempt._meta.verbose_name_plural = pgettext_lazy("in the admin", "attempts")


def _may_enter(request: HttpRequest) -> bool:
    """Guards every power that staff have, since no page or call outside the admin gives one."""
    user = cast(User, request.user)
    return user.is_active and user.is_staff and (not is_required_of(user) or user.has_two_factor)


def _enter(request: HttpRequest) -> HttpResponse:
    """Only staff who are logged in get this far."""
    if not _may_enter(request):
        return redirect("mfa_index")
    return HttpResponseRedirect(get_next_redirect_url(request) or reverse("admin:index"))


def _change_password(request: HttpRequest, extra_context: object = None) -> HttpResponse:
    return redirect("account_change_password")

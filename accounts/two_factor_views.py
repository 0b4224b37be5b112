"""The pages of two-factor log-in: setting it up, the code at log-in, and guards for allauth's."""

from base64 import b64encode
from collections.abc import Callable
from functools import wraps
from textwrap import wrap
from typing import cast

from allauth.account.internal.flows.reauthentication import reauthenticate_by_password
from allauth.account.stages import LoginStageController
from allauth.core.exceptions import ReauthenticationRequired
from allauth.mfa.adapter import get_adapter
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.totp.internal.auth import clear_totp_secret, get_totp_secret
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.forms import CodeForm, TwoFactorForm
from accounts.models import User
from accounts.two_factor import is_required_of, turn_on

View = Callable[..., HttpResponseBase]


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def two_factor(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if user.has_two_factor:
        return render(request, "mfa/index.html")
    # The session keeps the key, since a phone may reload this page on the way back from the app.
    secret = get_totp_secret()
    form = TwoFactorForm(request, user, secret)
    if form.is_valid():
        if turn_on(user, secret=secret, **form.cleaned_data):
            clear_totp_secret(request)
            update_session_auth_hash(request, user)
            reauthenticate_by_password(request)
            messages.success(request, _("Two-factor log-in is on."))
        return redirect("mfa_view_recovery_codes")
    app_link = get_adapter().build_totp_url(user, secret)
    context = {
        "form": form,
        "app_link": app_link,
        "qr_code": b64encode(get_adapter().build_totp_svg(app_link).encode()).decode(),
        "key": " ".join(wrap(secret, 4)),
        "is_required": is_required_of(user),
    }
    return render(request, "mfa/set_up.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def enter_code(request: HttpRequest) -> HttpResponseBase:
    """Until the code is right, the visitor is not logged in."""
    stage = LoginStageController.enter(request, AuthenticateStage.key)
    if stage is None or request.user.is_authenticated:
        if request.method == "POST" and not request.user.is_authenticated:
            messages.info(request, _("That log-in has expired. Start again."))
        return redirect("account_login")
    user = stage.login.user
    # The log-in page leads back here until the stage is ended, as it must be after `reset_2fa`.
    has_expired = not user.has_two_factor or not user.is_active
    if has_expired:
        messages.info(request, _("That log-in has expired. Start again."))
    if has_expired or "cancel" in request.POST:
        return cast(HttpResponse, stage.abort())
    form = CodeForm(request.POST if request.method == "POST" else None, user=user)
    if not form.is_valid():
        return render(request, "mfa/authenticate.html", {"form": form})
    form.save()
    return cast(HttpResponse, stage.exit())


def while_on(view: View) -> View:
    """Guards one of allauth's pages for an account that has two-factor log-in."""

    @login_required
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if not cast(User, request.user).has_two_factor:
            return redirect("mfa_index")
        try:
            return view(request)
        except ReauthenticationRequired:
            # allauth would keep the whole request in the session, and send it again later.
            return redirect_to_login(request.path, "account_reauthenticate")

    return guarded

"""The pages for a forgotten password, and for the address that its link goes to."""

from typing import Any, cast

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.forms import EmailForm, ForgotPasswordForm, NewPasswordForm
from accounts.limits import WAITS
from accounts.mail import mail_reset_links
from accounts.models import User
from accounts.names import name_key
from accounts.resets import opened_tokens, reset_tokens
from accounts.tokens import tokens_of
from core.refusals import TooManyRequests


@require_http_methods(["GET", "HEAD", "POST"])
def forgot_password(request: HttpRequest) -> HttpResponse:
    """Answers the same whether or not the account exists."""
    if not settings.SUDOKU_SENDS_MAIL:
        return render(request, "accounts/forgot_password.html")
    form = ForgotPasswordForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/forgot_password.html", {"form": form})
    account = form.cleaned_data["account"]
    if not ratelimit.consume(request, action="reset_password", key=name_key(account)):
        raise TooManyRequests(WAITS["reset_password"])
    mail_reset_links(account)
    messages.success(
        request, _("If that account has an email address, a link is on its way. It lasts a day.")
    )
    return redirect("account_login")


class ResetLinkView(auth_views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/reset_password.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Django keeps the link's own token in the session, where a backup would show it."""
        is_link = kwargs["token"] != self.reset_url_token
        self.token_generator = reset_tokens if is_link else opened_tokens
        response = super().dispatch(request, *args, **kwargs)
        if is_link and isinstance(response, HttpResponseRedirect):
            stand_in = opened_tokens.make_token(cast(User, self.user))
            request.session[auth_views.INTERNAL_RESET_SESSION_TOKEN] = stand_in
        return response

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def form_valid(self, form: Any) -> HttpResponse:
        user = cast(User, self.user)
        unchanged = User.objects.filter(pk=user.pk, password=user.password)
        user.set_password(form.cleaned_data["new_password1"])
        with transaction.atomic():
            # Of two uses at once, only the first finds the old password.
            if not unchanged.update(password=user.password):
                return redirect(self.request.path)
            # Whoever knew the old password may have made a token.
            tokens_of(user).delete()
        ratelimit.clear(self.request, action="login_failed", key=user.name_key)
        self.request.session.pop(auth_views.INTERNAL_RESET_SESSION_TOKEN, None)
        messages.success(self.request, _("Your new password is saved. Log in with it."))
        return redirect("account_login")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(request, user)
    if not form.is_valid():
        context = {"form": form, "sends_mail": settings.SUDOKU_SENDS_MAIL}
        return render(request, "accounts/email.html", context)
    User.objects.filter(pk=user.pk).update(email=form.cleaned_data["email"])
    messages.success(request, _("Your settings are saved."))
    return redirect("account_settings")

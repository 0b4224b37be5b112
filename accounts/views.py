"""The pages of an account: its tokens, password, email address, name and settings."""

from typing import Any, cast
from urllib.parse import urlencode

from allauth.account.utils import get_next_redirect_url
from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.adapter import WAITS, failures_key
from accounts.forms import EmailForm, ForgotPasswordForm, NewPasswordForm, PlainFields, TokenForm
from accounts.language import WAITING_COOKIE, activate_language, set_language_cookie
from accounts.models import User, revoke_tokens
from accounts.names import name_key
from accounts.passwords import mail_reset_links, opened_tokens, reset_tokens
from accounts.players import current_player, ensure_player, require_player, session_guest
from accounts.preferences import AUTOMATIC, DEFAULTS, SWITCHES, change_preferences, preferences_of
from accounts.renaming import RenameNotAsked, choose_name
from accounts.serializers import PreferencesSerializer
from accounts.tokens import SHOWN_ALREADY, issue_token, tokens_of
from core.api import InvalidFields
from core.once import done_once
from core.paging import page_number, take_page
from core.refusals import Invalid, TooManyRequests

NEW_NAME = _("Your name is now %(name)s. Log in with it from now on.")


@login_required
@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"guest": session_guest(request)})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def api_tokens(request: HttpRequest) -> HttpResponse:
    """A POST makes a token and shows it. A redirect would mean storing it meanwhile."""
    user = cast(User, request.user)
    number = page_number(request)
    form = TokenForm(request.POST if request.method == "POST" else None)
    new_token = issue_token(user, form.cleaned_data["name"]) if form.is_valid() else ""
    context = {
        "form": TokenForm() if new_token else form,
        "new_token": new_token,
        "tokens": take_page(tokens_of(user), number),
    }
    page = render(request, "accounts/tokens.html", context)
    if not new_token:
        return page
    return done_once(page, url=reverse("account_tokens"), notice=str(SHOWN_ALREADY))


@login_required
@require_POST
def revoke_token(request: HttpRequest, key: str | None = None) -> HttpResponse:
    """Revokes the token that starts with `key`, or all of them."""
    user = cast(User, request.user)
    if key is None:
        revoke_tokens(user.pk)
        messages.success(request, gettext("All your tokens are revoked."))
    elif tokens_of(user).filter(token_key=key).delete()[0]:
        messages.success(request, gettext("The token is revoked."))
    else:
        messages.warning(
            request, gettext("You have no such token. It may have been revoked already.")
        )
    return redirect("account_tokens")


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
        request,
        gettext("If that account has an email address, a link is on its way. It lasts a day."),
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
            revoke_tokens(user.pk)
        ratelimit.clear(self.request, action="login_failed", key=failures_key(user.username))
        self.request.session.pop(auth_views.INTERNAL_RESET_SESSION_TOKEN, None)
        messages.success(self.request, gettext("Your new password is saved. Log in with it."))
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
    messages.success(request, gettext("Your settings are saved."))
    return redirect("account_settings")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings_page(request: HttpRequest) -> HttpResponse:
    """The form carries what it showed, so that saving undoes no choice made elsewhere since."""
    if request.method != "POST":
        shown = preferences_of(current_player(request)) | {"language": _chosen(request)}
        context = {"chosen_language": shown["language"], "shown": urlencode(shown)}
        return render(request, "accounts/settings.html", context)
    changes = PreferencesSerializer(data=_changes(request.POST))
    if not changes.is_valid():
        raise InvalidFields(changes.errors)
    player = ensure_player(request)
    change_preferences(player, changes.validated_data)
    activate_language(request, player)
    messages.success(request, gettext("Your settings are saved."))
    return redirect("settings")


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's own view, which sets a cookie. The choice also becomes the player's setting."""
    response = i18n.set_language(request)
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        return response
    if player := current_player(request):
        change_preferences(player, {"language": language})
    else:
        set_language_cookie(response, WAITING_COOKIE, language)
    return response


def _changes(form: QueryDict) -> dict[str, Any]:
    shown = QueryDict(form.get("shown", ""))
    sent: dict[str, Any] = {name: form[name] for name in DEFAULTS if name in form}
    # A browser leaves out a box that is not ticked, so a missing one is off if the form had it.
    sent |= {name: name in form for name in SWITCHES if name in form or name in shown}
    return {name: value for name, value in sent.items() if str(value) != shown.get(name)}


def _chosen(request: HttpRequest) -> str:
    """Without a setting, a choice may still be in the cookie, and saving must not undo it."""
    player = current_player(request)
    in_cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, AUTOMATIC)
    language: str = player.preferences.get("language", in_cookie) if player else in_cookie
    return language if language in dict(settings.LANGUAGES) else AUTOMATIC


class RenameForm(PlainFields, forms.Form):
    username = forms.CharField(
        label=_("New name"), widget=forms.TextInput({"autocomplete": "username", "dir": "auto"})
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def rename(request: HttpRequest) -> HttpResponse:
    player, destination = require_player(request), get_next_redirect_url(request) or "/"
    if request.method != "POST" and not player.must_rename:
        return HttpResponseRedirect(destination)
    form = RenameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            user = choose_name(player, form.cleaned_data["username"])
        except Invalid as refusal:
            form.add_error("username", refusal.reason)
        except RenameNotAsked:
            # Another device has chosen the name since this page was opened.
            messages.info(request, NEW_NAME % {"name": request.user.get_username()})
            return HttpResponseRedirect(destination)
        else:
            messages.success(request, NEW_NAME % {"name": user.username})
            return HttpResponseRedirect(destination)
    return render(request, "accounts/rename.html", {"form": form, "next": destination})

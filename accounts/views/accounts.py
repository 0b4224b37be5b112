"""The pages for signing up, logging in and looking after an account."""

from typing import Any, cast
from urllib.parse import urlencode

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.forms import LoginForm, SignupForm
from accounts.guests import adopt_session_guest
from accounts.models import User
from accounts.players import require_player, session_guest
from accounts.signups import SignupClosed
from accounts.tokens import SHOWN_ALREADY, issue_token, tokens_of
from core.once import done_once
from core.paging import page_number, take_page
from core.refusals import Invalid


class SignupView(allauth.SignupView):
    form_class = SignupForm

    def closed(self) -> HttpResponse:
        raise SignupClosed

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            return cast(HttpResponse, self.form_invalid(form))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(guest=session_guest(self.request), **kwargs)


class LoginView(allauth.LoginView):
    form_class = LoginForm
    is_banned = False

    def form_valid(self, form: LoginForm) -> HttpResponse:
        self.is_banned = form.user.player.banned
        return super().form_valid(form)

    def get_success_url(self) -> str:
        """A guest is asked first: on a shared device, the games may be someone else's."""
        if self.is_banned:
            # Home tells of the ban, which the page that they came for might not.
            return "/"
        destination = get_next_redirect_url(self.request) or "/"
        if session_guest(self.request) is None:
            return destination
        return f"{reverse('account_guest_games')}?{urlencode({'next': destination})}"


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def guest_games(request: HttpRequest) -> HttpResponse:
    destination = get_next_redirect_url(request) or "/"
    guest = session_guest(request)
    if guest is None:
        return HttpResponseRedirect(destination)
    if request.method != "POST":
        return render(request, "accounts/guest_games.html", {"guest": guest, "next": destination})
    match request.POST.get("keep_games"):
        case "yes":
            if adopt_session_guest(request, require_player(request)):
                messages.success(request, _("The guest games are now in your account."))
        case "no":
            messages.info(request, _("The guest games stay in this browser for when you log out."))
        case _:
            raise Invalid("keep_games", _("Must be “yes” or “no”."))
    return HttpResponseRedirect(destination)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    """A POST makes a token and shows it. A redirect would mean storing it meanwhile."""
    user = cast(User, request.user)
    number = page_number(request)
    context = {
        "new_token": issue_token(user) if request.method == "POST" else "",
        "tokens": take_page(tokens_of(user), number),
        "guest": session_guest(request),
    }
    page = render(request, "accounts/account.html", context)
    if request.method != "POST":
        return page
    return done_once(page, url=reverse("account_settings"), notice=str(SHOWN_ALREADY))


@login_required
@require_POST
def revoke_token(request: HttpRequest, key: str | None = None) -> HttpResponse:
    """Revokes the token that starts with `key`, or all of them."""
    tokens = tokens_of(cast(User, request.user))
    if key is None:
        tokens.delete()
        messages.success(request, _("All your tokens are revoked."))
    elif tokens.filter(token_key=key).delete()[0]:
        messages.success(request, _("The token is revoked."))
    else:
        messages.warning(request, _("You have no such token. It may have been revoked already."))
    return redirect("account_settings")

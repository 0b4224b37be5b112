"""The account's own page, with its tokens."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.players import session_guest
from accounts.tokens import SHOWN_ALREADY, issue_token, tokens_of
from core.once import done_once
from core.paging import page_number, take_page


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

"""The pages for signing up and logging in, where a guest's games move to an account."""

from typing import Any, cast
from urllib.parse import urlencode

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.adapter import SignupClosed
from accounts.forms import PlainFields
from accounts.models import NAME_TAKEN, User
from accounts.new_names import claim_name
from accounts.players import require_player, session_guest
from core.refusals import Invalid
from services.adoption import adopt_session_guest


class SignupForm(PlainFields, allauth_forms.SignupForm):
    field_order = ["username", "password1", "email"]

    def save(self, request: HttpRequest, *, keep_games: bool = True) -> User:
        """Makes the account and moves the guest's games to it, or does neither."""
        user = User(username=self.cleaned_data["username"], email=self.cleaned_data["email"])
        # Hashing is slow, so it comes before the transaction.
        user.set_password(self.cleaned_data["password1"])
        try:
            with transaction.atomic():
                user.save()
                claim_name(user)
                self.games_moved = keep_games and adopt_session_guest(request, user.player)
        except IntegrityError:
            # Someone else may have taken the name since the form was checked.
            if User.objects.named(user.username).exists():
                raise forms.ValidationError({"username": NAME_TAKEN}) from None
            raise
        return user


class LoginForm(PlainFields, allauth_forms.LoginForm):
    pass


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

"""Fits allauth to this site's names and guests."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import name_key, validate_name
from accounts.new_names import LISTED, check_free, check_wording, has_refused_word
from core.gate import take_turn
from core.limits import network_of
from core.refusals import Forbidden

WRONG_PASSWORD = _("The name or the password is wrong.")

# The longest wait that each of ACCOUNT_RATE_LIMITS can impose, in seconds.
WAITS = {"signup": 600, "login": 60, "login_failed": 300, "reset_password": 600}


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": WRONG_PASSWORD,
        "too_many_login_attempts": _("Too many failed log-ins. Try again in five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SUDOKU_SIGNUP_OPEN)

    def get_client_ip(self, request: HttpRequest) -> str:
        return network_of(request)

    def clean_username(
        self, username: str, shallow: bool = False, leave_out: User | None = None
    ) -> str:
        """`leave_out` is the account that is being renamed, whose own name is not in the way."""
        validate_name(username)
        check_wording(username, self.site_name())
        if not shallow:
            if has_refused_word(username):
                raise ValidationError(LISTED, "refused_word")
            check_free(username, leave_out)
        return User.normalize_username(username)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        # allauth counts a failure here, and takes it back on success. Only a request's first
        # turn can be refused, so `Busy` never comes between the two.
        take_turn(essential=True)
        super().pre_authenticate(request, **credentials)

    def set_password(self, user: AbstractBaseUser, password: str) -> None:
        # allauth saves the whole row, as it was before the slow hashing.
        user.set_password(password)
        user.save(update_fields=["password"])

    def site_name(self) -> str:
        """The name that the host chose, which only an app above this one knows."""
        return ""

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_settings")

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's own key would allow fresh guesses for each spelling of a name, and each Host.
        return failures_key(credentials.get("username", ""))


def failures_key(name: str) -> str:
    """Wrong codes count under `mfa-auth-user-<id>`, which no account's name may stand for."""
    return f"name:{name_key(name)}"


class SignupClosed(Forbidden):
    code = "signup_closed"
    detail = _("Sign-up is closed. Ask the site's admin for an account, or play as a guest.")

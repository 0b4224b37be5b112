"""Whether newcomers may make accounts."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.refusals import Forbidden


class SignupClosed(Forbidden):
    code = "signup_closed"
    detail = _("Sign-up is closed. Ask the site's admin for an account, or play as a guest.")


def signup(request: HttpRequest) -> dict[str, bool]:
    return {"signup_open": settings.SUDOKU_SIGNUP_OPEN}

"""What every page needs for its links to logging in and signing up."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def login_link(request: HttpRequest) -> str:
    login = reverse("account_login")
    if request.path.startswith(reverse("account_settings")):
        # These pages are steps of logging in, so they hand on where it began.
        place = request.GET.get("next", "")
    else:
        place = request.get_full_path() if request.method in {"GET", "HEAD"} else ""
    return login if place in {"", "/"} else f"{login}?{urlencode({'next': place}, safe='/')}"


def login_redirect(request: HttpRequest) -> dict[str, object]:
    return {"login_link": lambda: login_link(request)}


def signup(request: HttpRequest) -> dict[str, bool]:
    return {"signup_open": settings.SUDOKU_SIGNUP_OPEN}

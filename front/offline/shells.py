"""Shells: pages that are the same for everyone, which a device fills in from its own storage.

None is given the visitor's request, so none can hold a name, a game or a token.
"""

import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.preferences import preferences_of
from front.navigation import SECTIONS
from games.variants import RULES

TEMPLATES = {
    "home": "front/offline/home.html",
    "play": "solves/play.html",
    "settings": "front/offline/settings.html",
    "result": "front/offline/result.html",
    "unavailable": "front/offline/unavailable.html",
}
TOKEN_FIELD = re.compile(r'<input type="hidden" name="csrfmiddlewaretoken" value="\w+">')


def render_shell(name: str) -> str:
    """In the active language."""
    context: dict[str, Any] = {
        "is_shell": True,
        "preferences": preferences_of(None),
        "sections": SECTIONS,
        "current_section": "/" if name == "home" else "",
        "LANGUAGE_CODE": get_language(),
        "LANGUAGES": settings.LANGUAGES,
        "for_variants": True,
        "rules": RULES,
    }
    return _as_shell(render_to_string(TEMPLATES[name], context))


def render_for_nobody(view: Callable[..., HttpResponse], path: str, **arguments: str) -> str:
    """An ordinary page as a visitor without cookies would see it, less its forms' tokens."""
    request = HttpRequest()
    request.method, request.path = "GET", path
    request.user, request.session = AnonymousUser(), SessionStore()
    return _as_shell(TOKEN_FIELD.sub("", view(request, **arguments).content.decode()))


def _as_shell(page: str) -> str:
    """Marks the page, and adds what every shell loads. The theme is set before any style."""
    first_style = '<link rel="stylesheet"'
    head = render_to_string("front/offline/head.html")
    marked = page.replace("<html ", '<html data-shell="offline" ', 1)
    return marked.replace(first_style, head + first_style, 1)

"""Shells: pages that are the same for everyone, which a device fills in from its own storage.

None is given the visitor's request, so none can hold a name, a game or a token. A release, as a
device keeps it, is the shells, the files and words that they need, and a version.
"""

import hashlib
import json
import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.preferences import preferences_of
from front.identity import Identity, current_identity
from front.navigation import SECTIONS
from games.models import LevelName, Variant
from games.variants import RULES, levels_of

TEMPLATES = {
    "home": "front/offline/home.html",
    "play": "solves/play.html",
    "settings": "front/offline/settings.html",
    "result": "front/offline/result.html",
    "unavailable": "front/offline/unavailable.html",
}
TOKEN_FIELD = re.compile(r'<input type="hidden" name="csrfmiddlewaretoken" value="\w+">')

# In the order in which they are joined, so each comes after those that it imports.
WORKER_MODULES = ("release", "network", "files", "pages", "updates", "main")
MODULE_SYNTAX = re.compile(r"^import [^;]+;|^export ", re.MULTILINE)
# A script's or a style sheet's mention of another, whether that loads at once or on demand.
IMPORTED = re.compile(r'(?:\bfrom |\bimport ?\(?)"([\w./-]+\.(?:js|css))"')
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
HASH_IN_NAME = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")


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


@dataclass(frozen=True)
class Release:
    version: str
    shells: dict[tuple[str, str], str]  # by language and name
    files: list[str]
    worker: str


def current_release() -> Release:
    # The class is in sudokusite/storage.py, which no app may import.
    storage: Any = staticfiles_storage
    if getattr(settings, "WHITENOISE_AUTOREFRESH", False):
        # A developer is editing the sources, so nothing that was worked out before holds.
        digest = storage.__class__().sources_digest
        return _make_release.__wrapped__(digest, current_identity(), False)
    return _make_release(storage.sources_digest, current_identity(), storage.is_current)


@lru_cache(maxsize=1)
def _make_release(digest: str, _identity: Identity, is_hashed: bool) -> Release:
    """The shells show the site's name, so a new name makes a new release."""
    shells: dict[tuple[str, str], str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            shells |= {(language, name): render_shell(name) for name in TEMPLATES}
    text = "".join(shells.values())
    files = [static(name) for name in _files_needed_by(text, is_hashed)]
    version = hashlib.sha256(f"{digest} {files} {text}".encode()).hexdigest()[:12]
    facts = {"version": version, "isHashed": is_hashed, "shells": list(TEMPLATES), "files": files}
    code = "".join(_source(f"js/worker/{name}.js") for name in WORKER_MODULES)
    # Not every browser runs a service worker as a module, so the modules become one script.
    script = MODULE_SYNTAX.sub("", code)
    worker = f'"use strict";\nself.RELEASE = {json.dumps(facts)};\n{script}'
    return Release(version, shells, files, worker)


def _files_needed_by(pages: str, is_hashed: bool) -> list[str]:
    """The static files that the pages name, and all that those import, however indirectly."""
    addresses = re.findall(rf'"{settings.STATIC_URL}([^"]+)"', pages)
    names = list({HASH_IN_NAME.sub("", address) for address in addresses})
    for name in names:  # The list grows as imports are found.
        # A collected style sheet has its imports inside it.
        if name.endswith(".js") or (name.endswith(".css") and not is_hashed):
            for relative in IMPORTED.findall(COMMENT.sub("", _source(name))):
                imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
                if imported not in names:
                    names.append(imported)
    return sorted(names)


def _source(name: str) -> str:
    path = finders.find(name)
    if not path:
        raise FileNotFoundError(f"{name} is not among the static files.")
    return Path(path).read_text(encoding="utf-8")


def device_words() -> dict[str, str]:
    names = {choice.value: str(choice.label) for choice in [*LevelName, *Variant]}
    return names | {
        "classicLevels": " ".join(levels_of(Variant.CLASSIC)),
        "arrived": _("This game is now in your history."),
        "cellsLeft": _("Cells left: {count}"),
        "contest": _("Contest"),
        "continue": _("Continue your game"),
        "dueBy": _("It counts only if you are online by {time}."),
        "fromStock": _("The site did not answer, so this is an unranked game from your device."),
        "fromStockForPupil": _("The site did not answer, so this is a game from your device."),
        "given_up": _("Given up"),
        "inStock": _("Games on this device: {count}"),
        "keepOpen": _("This device cannot keep your moves. Leave this page open."),
        "keepOwn": _("Keep {own}, unranked"),
        "keepRanked": _("Keep {ranked} and stay ranked"),
        "lateCause": _(
            "You solved it in {own}, but your finish arrived late. "
            "The site’s clock had reached {ranked}, and only that time can be ranked."
        ),
        "lateTitle": _("Which time do you want to keep?"),
        "logIn": _("Log in"),
        "missed": _("The contest ended before your answer arrived."),
        "needsNetwork": _("You are offline. Help needs a connection to the site."),
        "noRoom": _("This browser’s storage is full or blocked. You can still play online."),
        "noneInStock": _("More when you are back online"),
        "notHere": _("That game is not on this device. It will open when you are back online."),
        "refused": _("Not accepted by the site"),
        "resume": _("Resume"),
        "sent": _("Your games are saved on the site"),
        "sessionEnded": _(
            "You have been logged out. Your games are safe here until you log in again."
        ),
        "settingsKept": _("Saved on this device. The site will have them when you are online."),
        "solveMissed": _(
            "You solved it in {time}, but the contest ended before your answer arrived. "
            "Only the digits that arrived in time count."
        ),
        "solved": _("Solved"),
        "stockOut": _(
            "This device has no new game of that level. Try another level: "
            "more arrive when you are back online."
        ),
        "unranked": _("Games that start offline are not ranked."),
        "view": _("View"),
        "waiting": _("Waiting to be sent"),
        "willAsk": _(
            "This game is safe on this device, and is sent once you are online. "
            "If it arrives late, you choose which time to keep."
        ),
        "willArrive": _(
            "This game is safe on this device. It joins your history once you are online."
        ),
    }

"""The site's name and contact. Every page shows them, so each process keeps them for a while."""

import time
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote

from django.db import Error, transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.adapter import AccountAdapter
from front.models import Page, PageKind, Site, is_web_link
from games.learn.lessons import LESSONS
from games.models import Variant
from games.variants import RULES

DEFAULT_NAME = "sudokusite"
KEPT_SECONDS = 10

# By the name of the page's address.
DESCRIPTIONS = {
    "home": _("Play Sudoku at five levels, with hints that teach. No account is needed."),
    "daily": _(
        "Five new games every day, the same for everyone. How long can you keep your streak?"
    ),
    "clubs": _(
        "A private leaderboard for your family, class or office. "
        "Play each day’s puzzles and see who is ahead."
    ),
    "learn": _("Learn Sudoku techniques one at a time, each with a worked example."),
    "how_to_play": _("The rules of Sudoku, and how to play it here."),
    "own": _("Photograph, type or paste a Sudoku from anywhere, see how hard it is, and play it."),
    "featured": _("Collections of Sudoku puzzles that this site’s admins have picked."),
    "print": _("Print a sheet of Sudoku puzzles at the level that you choose."),
    "about_page": _("About this Sudoku site, and how to reach whoever runs it."),
    "privacy_page": _("What this site stores about you, for how long, and who sees it."),
    "terms_page": _("The terms for using this site."),
}


@dataclass(frozen=True)
class Identity:
    chosen_name: str = ""
    contact: str = ""
    lists_stored_data: bool = True
    has_terms: bool = False

    @property
    def name(self) -> str:
        return self.chosen_name or DEFAULT_NAME

    @property
    def contact_url(self) -> str:
        if not self.contact or is_web_link(self.contact):
            return self.contact
        return "mailto:" + quote(self.contact, safe="@")


@dataclass
class Memory:
    """What this process last read, and until when it may go by that."""

    identity: Identity
    until: float


memory = Memory(Identity(), until=0)


def site_name() -> str:
    return current_identity().name


class SiteAccountAdapter(AccountAdapter):
    """Keeps players from taking the site's name."""

    def site_name(self) -> str:
        return site_name()


def current_identity() -> Identity:
    """At most `KEPT_SECONDS` old, unless the database is away."""
    now = time.monotonic()
    if now >= memory.until:
        with suppress(Error):
            memory.identity = _read()
        # Also after a failure, so that not every page waits for a database that is down.
        memory.until = time.monotonic() + KEPT_SECONDS
    return memory.identity


def last_known_identity() -> Identity:
    """Never asks the database."""
    return memory.identity


@receiver([post_save, post_delete], sender=Site)
@receiver([post_save, post_delete], sender=Page)
def forget(**_signal: object) -> None:
    """Twice, as another thread may read the old rows again before the change is committed."""
    _expire()
    transaction.on_commit(_expire)


def _expire() -> None:
    memory.until = 0


def _read() -> Identity:
    site = Site.objects.first() or Site()
    has_terms = Page.objects.filter(kind=PageKind.TERMS).exists()
    return Identity(site.name, site.contact, site.lists_stored_data, has_terms)


def public_paths() -> list[str]:
    """No game, player or club is among them: those are found by a link that someone shares."""
    names = [name for name in DESCRIPTIONS if name != "terms_page" or current_identity().has_terms]
    lessons = [reverse("technique", args=[technique]) for technique in LESSONS]
    variants = [reverse("variant", args=[name]) for name in Variant if name != Variant.CLASSIC]
    return [*map(reverse, names), *variants, *lessons]


def description_of(request: HttpRequest) -> str:
    """Empty for a page that is not public."""
    match = request.resolver_match
    if match is None:
        return ""
    if match.view_name == "technique":
        lesson = LESSONS.get(match.kwargs["name"])
        return str(lesson.idea) if lesson else ""
    if match.view_name == "variant":
        return str(RULES.get(match.kwargs["variant"], ""))
    return str(DESCRIPTIONS.get(match.view_name, ""))

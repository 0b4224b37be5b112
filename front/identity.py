"""The site's name and contact. Every page shows them, so each process keeps them for a while."""

import time
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote

from django.db import Error, transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts.adapter import AccountAdapter
from front.models import Page, PageKind, Site, is_web_link

DEFAULT_NAME = "sudokusite"
KEPT_SECONDS = 10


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

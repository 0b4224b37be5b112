"""The host's name and contact for any template, and the words that a shell's scripts need."""

from django import template
from django.conf import settings
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString

from accounts.players import current_player
from front import identity
from front.identity import description_of
from front.shells import device_words

NOINDEX = SafeString('<meta name="robots" content="noindex">')

register = template.Library()

register.simple_tag(identity.site_name)


@register.simple_tag(takes_context=True)
def site_identity(context: template.Context) -> identity.Identity:
    """The page for a server's error has no request, and must not wait for the database."""
    return identity.current_identity() if "request" in context else identity.last_known_identity()


@register.simple_tag
def cookie_names() -> dict[str, str]:
    return {"session": settings.SESSION_COOKIE_NAME, "player": settings.SUDOKU_PLAYER_COOKIE}


@register.simple_tag(takes_context=True)
def page_description(context: template.Context) -> str:
    """Only the public pages may be indexed, and only as a visitor sees them, with no name."""
    description = description_of(context["request"]) if "request" in context else ""
    if not description or current_player(context["request"]):
        return NOINDEX
    return format_html('<meta name="description" content="{}">', description)


@register.simple_tag
def offline_words() -> SafeString:
    return json_script(device_words(), "offline-words")

"""Who is looking at a page."""

from django.conf import settings
from django.test import Client

WIDEST_NAME = "W" * 30


def log_in(page, live_server, player):
    """Quicker than the form."""
    client = Client()
    client.force_login(player.user)
    name = settings.SESSION_COOKIE_NAME
    cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
    page.context.add_cookies([cookie])

"""What players do to a real server while its host is in trouble."""

from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.parse import urlencode

from tests.factories import PASSWORD
from tests.remote import call, register


class Game:
    """A new account's first game."""

    def __init__(self, site, name):
        self.port = site.port
        self.token = register(site.port, name)
        status, attempt = call(site.port, "attempts/", {"level": "easy"}, self.token)
        assert status == 201, attempt
        self.path = f"attempts/{attempt['id']}/"
        self.cell = attempt["puzzle"].index("0")
        self.saves = 0

    def save(self):
        move = {"cell": self.cell, "digit": self.saves % 9 + 1, "t": self.saves}
        batch = {"revision": self.saves, "batch": f"batch{self.saves}", "moves": [move]}
        status, _ = call(self.port, f"{self.path}moves/", batch, self.token)
        self.saves += status == 200
        return status

    def saves_kept(self):
        return call(self.port, self.path, token=self.token)[1]["revision"]


def sign_up(site, name):
    return call(site.port, "auth/register/", {"username": name, "password": PASSWORD})[0]


def sign_up_by_form(site, name):
    """With a CSRF token as long as a page's own, here one whose mask changes nothing."""
    secret = "c" * 32
    form = {"csrfmiddlewaretoken": "a" * 32 + secret, "username": name, "password1": PASSWORD}
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={secret}"}
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=120)) as link:
        link.request("POST", "/accounts/signup/", urlencode(form), headers)
        return link.getresponse().status


def health(site):
    try:
        response = site.get("/healthz")
    except HTTPError as error:
        response = error
    with response:
        return response.status

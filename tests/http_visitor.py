"""A visitor to a real server, with a browser's cookies and a browser's patience."""

import json
import re
import time
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from games.engine.geometry import geometry_of
from games.engine.solver import solve
from tests.servers import PATIENCE_SECONDS


class Refused(Exception):
    """The site answered with an error. The arguments are the status, the path and the text."""


class Visitor:
    """`address` counts only where the site is told that it has a proxy."""

    def __init__(self, port, address=""):
        self.port, self.cookies = port, SimpleCookie()
        self.headers = {"X-Forwarded-For": address} if address else {}
        self.token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', self.page("/own/"))[1]

    def page(self, path):
        return self._send("GET", path, None, {})

    def form(self, path, **fields):
        """Sends the page's own token, so the same fields again are a second tap."""
        body = urlencode({"csrfmiddlewaretoken": self.token, **fields})
        return self._send("POST", path, body, {"Content-Type": "application/x-www-form-urlencoded"})

    def call(self, path, **body):
        csrf = next(one.value for name, one in self.cookies.items() if "csrftoken" in name)
        headers = {"Content-Type": "application/json", "X-CSRFToken": csrf}
        content = json.dumps(body, separators=(",", ":"))
        return json.loads(self._send("POST", f"/api/v1/{path}/", content, headers))

    def save(self, attempt, moves):
        at = attempt["revision"]
        saved = self.call(
            f"attempts/{attempt['id']}/moves", revision=at, batch=f"{at}", moves=moves
        )
        attempt["revision"] = saved["revision"]

    def _send(self, method, path, body, headers):
        """Follows redirects, and asks again when it is told to wait its turn."""
        cookies = "; ".join(f"{name}={one.coded_value}" for name, one in self.cookies.items())
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as link:
            link.request(method, path, body, self.headers | headers | {"Cookie": cookies})
            reply = link.getresponse()
            text = reply.read().decode(errors="replace")
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if reply.status == 302:
            return self.page(reply.headers["Location"])
        if reply.status == 429 and "The site is busy." in text:
            time.sleep(int(reply.headers["Retry-After"]))
            return self._send(method, path, body, headers)
        if reply.status >= 400:
            raise Refused(reply.status, path, text[:300])
        return text


def answer_of(attempt):
    """Of a classic or a small grid."""
    return solve(attempt["puzzle"], geometry_of(attempt["variant"]))

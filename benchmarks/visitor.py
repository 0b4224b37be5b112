"""One player who plays easy games over HTTP, on one kept-alive connection."""

import json
from http.client import HTTPConnection
from typing import Any

from games.engine.solver import solve

CSRF = "c" * 32


class Visitor:
    """Pages use the session and calls the token."""

    def __init__(self, connection: HTTPConnection, token: str, session: str) -> None:
        self.connection = connection
        self.token = {"Authorization": f"Bearer {token}"}
        self.session = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        self.attempt: dict[str, Any] = {}
        self.answer = ""
        self.moves: list[dict[str, int]] = []

    def page(self, path: str) -> None:
        self._send("GET", path, None, self.session | {"Accept-Encoding": "gzip"})

    def call(self, path: str, body: object, *, session: bool = False) -> Any:
        headers = (self.session if session else self.token) | {"Content-Type": "application/json"}
        return json.loads(self._send("POST", f"/api/v1/{path}/", json.dumps(body), headers))

    def deal(self) -> None:
        self.attempt = self.call("attempts", {"level": "easy"})
        self.answer = solve(self.attempt["puzzle"])
        blanks = [cell for cell, digit in enumerate(self.attempt["puzzle"]) if digit == "0"]
        self.moves = [{"cell": at, "digit": int(self.answer[at]), "t": at} for at in blanks]

    def save(self, *, session: bool = False) -> None:
        reply = self.call(f"attempts/{self.attempt['id']}/moves", self._batch(2), session=session)
        self.attempt["revision"] = reply["revision"]

    def finish(self) -> None:
        body = self._batch(81) | {"board": self.answer}
        if not self.call(f"attempts/{self.attempt['id']}/finish", body)["ranked"]:
            raise SystemExit("A solve was unranked, and so cheaper than it should be.")

    def _batch(self, count: int) -> dict[str, Any]:
        moves, self.moves = self.moves[:count], self.moves[count:]
        revision = self.attempt["revision"]
        return {"revision": revision, "batch": f"b{revision}", "moves": moves}

    def _send(self, method: str, path: str, body: str | None, headers: dict[str, str]) -> bytes:
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        if response.status >= 300:
            raise SystemExit(f"{path} gave {response.status}: {content[:200]!r}")
        # As a browser does, take up the site's own name for the session.
        for cookie in response.headers.get_all("Set-Cookie", []):
            if cookie.startswith("sessionid"):
                self.session["Cookie"] = f"{cookie.partition(';')[0]}; csrftoken={CSRF}"
        return content

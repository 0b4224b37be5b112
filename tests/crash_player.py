"""A player who plays flat out, resends what gets no answer, and remembers what was acknowledged."""

import time
from dataclasses import dataclass, field
from http.client import HTTPException
from threading import Event
from typing import Any

from games.engine.solver import solve
from tests.remote import call, register
from tests.servers import PATIENCE_SECONDS

RESEND_SECONDS = 0.05
MOVES_PER_BATCH = 5


class Fault(Exception):
    """The site refused a request that follows from its own replies, or never came back."""


@dataclass
class Acknowledged:
    moves: list[dict[str, int]] = field(default_factory=list)
    elapsed_ms: int | None = None


class CrashPlayer:
    def __init__(self, port: int, name: str) -> None:
        self.port = port
        self.token = register(port, name)
        self.attempts: dict[int, Acknowledged] = {}
        self.solves = 0
        self.resent = 0
        # When the latest request to be answered was sent.
        self.served_at = 0.0

    def play(self, stop: Event) -> None:
        while not stop.is_set():
            self._play_game()

    def faults(self) -> list[str]:
        """Where the site's record differs from what it acknowledged."""
        found = []
        listed = self._listed_attempts()
        if sorted(listed) != sorted(self.attempts):
            found.append(f"Attempts {sorted(self.attempts)} were started, and {listed} are kept.")
        for pk in self.attempts.keys() & listed:
            kept, told = self._send(f"attempts/{pk}/"), self.attempts[pk]
            if kept["moves"] != told.moves:
                found.append(f"Attempt {pk} has {len(kept['moves'])} of {len(told.moves)} moves.")
            if (kept["status"], kept["elapsed_ms"]) != ("solved", told.elapsed_ms):
                found.append(f"Attempt {pk} is {kept['status']} at {kept['elapsed_ms']} ms.")
        return found

    def _play_game(self) -> None:
        attempt = self._send("attempts/", {"level": "easy"})
        pk, answer = attempt["id"], solve(attempt["puzzle"])
        if pk in self.attempts:
            raise Fault(f"Attempt {pk} was solved, and has been dealt again.")
        told = self.attempts[pk] = Acknowledged()
        blanks = [cell for cell, digit in enumerate(attempt["puzzle"]) if digit == "0"]
        moves = [{"cell": cell, "digit": int(answer[cell]), "t": cell} for cell in blanks]
        for revision, at in enumerate(range(0, len(moves), MOVES_PER_BATCH)):
            batch = moves[at : at + MOVES_PER_BATCH]
            body = {"revision": revision, "batch": f"b{revision}", "moves": batch}
            if at + MOVES_PER_BATCH < len(moves):
                self._send(f"attempts/{pk}/moves/", body)
            else:
                solved = self._send(f"attempts/{pk}/finish/", body | {"board": answer})
                told.elapsed_ms = solved["elapsed_ms"]
            told.moves += batch
        self.solves += 1

    def _listed_attempts(self) -> list[int]:
        listed, page = [], 1
        while page:
            reply = self._send(f"attempts/?page={page}")
            listed += [attempt["id"] for attempt in reply["results"]]
            page = reply["next_page"]
        return listed

    def _send(self, path: str, body: object = None) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        failures = 0
        while (sent_at := time.monotonic()) < deadline:
            try:
                status, reply = call(self.port, path, body, self.token)
            except (OSError, HTTPException):
                status = None
            if status and status < 500:
                if status >= 400:
                    raise Fault(f"{path} gave {status}: {reply}")
                self.served_at = sent_at
                self.resent += bool(failures)
                return reply
            failures += 1
            time.sleep(RESEND_SECONDS)
        raise Fault(f"{path} got no answer for {PATIENCE_SECONDS} s.")

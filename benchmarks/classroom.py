"""Forty pupils play on a real server while their teacher's live view polls."""

import json
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from statistics import median
from typing import Any

from benchmarks.contest import servers
from benchmarks.report import report
from games.engine.solver import solve

PUPILS = 40
MOVE_SECONDS = 3
POLL_SECONDS = 2  # as in `js/classes/live.js`
SHOWN_SECONDS = 5
SAVES_A_POLL = 3
ROUNDS = 10


class Caller:
    def __init__(self, connection: HTTPConnection, way_in: str, body: object) -> None:
        self.connection, self.headers = connection, {"Content-Type": "application/json"}
        self.headers["Authorization"] = f"Bearer {self.call(way_in, body)['token']}"

    def call(self, path: str, body: object = None) -> Any:
        sent = None if body is None else json.dumps(body)
        self.connection.request("POST" if sent else "GET", f"/api/v1/{path}/", sent, self.headers)
        response = self.connection.getresponse()
        reply = json.load(response)
        if response.status >= 300:
            raise SystemExit(f"{path} gave {response.status}: {reply}")
        return reply


class Pupil(Caller):
    def begin(self, game: str) -> None:
        self.attempt = self.call("attempts", {"game": game})
        puzzle = self.attempt["puzzle"]
        answer = solve(puzzle)
        self.moves = [(at, int(answer[at])) for at, digit in enumerate(puzzle) if digit == "0"]
        self.filled = 0

    def move(self) -> float:
        """Gives the longest that the page would have held it back."""
        cell, digit = self.moves[self.filled]
        moves = [{"cell": cell, "digit": digit, "t": self.filled}]
        batch = {"revision": self.filled, "batch": f"b{self.filled}", "moves": moves}
        reply = self.call(f"attempts/{self.attempt['id']}/moves", batch)
        self.filled += 1
        return float(reply["save_every_ms"] / 1000)


def gather(connection: HTTPConnection) -> tuple[Callable[[], Any], dict[str, Pupil]]:
    """The teacher's poll, and the pupils by name, each with the same game open."""
    account = {"username": "teacher", "password": "nine little boxes"}
    teacher = Caller(connection, "auth/register", account)
    club = f"clubs/{teacher.call('clubs', {'name': 'Otters', 'kind': 'class'})['code']}"
    game = teacher.call("attempts", {"level": "easy"})["game"]
    collection = teacher.call("collections", {"title": "Work", "games": [game]})["code"]
    teacher.call(f"{club}/assignments", {"collection": collection})
    names = [f"Pupil {number}" for number in range(PUPILS)]
    pupils = {}
    for card in teacher.call(f"{club}/pupils", {"names": names})["pupils"]:
        pupils[card["name"]] = Pupil(connection, "auth/pupil", {"code": card["code"]})
        pupils[card["name"]].begin(game)
    return lambda: teacher.call(f"{club}/live")["pupils"], pupils


def delays(poll: Callable[[], Any], pupils: dict[str, Pupil]) -> list[float]:
    """From when a move was due until a poll shows it, plus the whole of the saves' pace."""
    moves = [
        (MOVE_SECONDS * (turn + at / PUPILS), name)
        for turn in range(ROUNDS)
        for at, name in enumerate(pupils)
    ]
    polls = [(float(at), "") for at in range(0, MOVE_SECONDS * (ROUNDS + 1), POLL_SECONDS)]
    began, found = time.monotonic(), []
    unseen: dict[tuple[str, int], float] = {}
    for due, name in sorted(moves + polls):
        time.sleep(max(0, began + due - time.monotonic()))
        if name:
            held = pupils[name].move()
            unseen[name, pupils[name].filled] = began + due - held
            continue
        shown = {line["name"]: line["filled"] for line in poll()}
        seen = [(who, filled) for who, filled in unseen if filled <= shown[who]]
        found += [time.monotonic() - unseen.pop(move) for move in seen]
    return found + [float("inf")] * len(unseen)


def saves_a_poll(
    poll: Callable[[], Any], pupils: dict[str, Pupil], used: Callable[[], float]
) -> float:
    ratios = []
    for _round in range(ROUNDS):
        before = used()
        for pupil in pupils.values():
            pupil.move()
        between = used()
        for _poll in pupils:
            poll()
        ratios.append((used() - between) / (between - before))
    return median(ratios)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    database = "postgresql" if parser.parse_args().postgresql else "sqlite"
    with (
        servers(database) as (ports, used),
        closing(HTTPConnection("127.0.0.1", ports[0])) as connection,
    ):
        poll, pupils = gather(connection)
        slowest, ratio = max(delays(poll, pupils)), saves_a_poll(poll, pupils, used)
    met = [
        report(
            "The slowest move", f"{slowest:.1f} s", f"{SHOWN_SECONDS} s", slowest <= SHOWN_SECONDS
        ),
        report("A poll", f"{ratio:.2f} saves", f"{SAVES_A_POLL}", ratio <= SAVES_A_POLL),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

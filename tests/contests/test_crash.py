"""`kill -9` of the server while a contest's players are saving."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest

from games.engine.solver import solve
from tests.prepared_data import prepared_environment
from tests.remote import call, query, register
from tests.servers import Site, wait_until

pytestmark = pytest.mark.slow

PLAYERS = 4


class Rival:
    """Saves one move after another, and remembers which were acknowledged."""

    def __init__(self, port, token, code):
        self.port, self.token = port, token
        attempt = self.send("attempts/", {"contest": code})
        self.path, self.answer = f"attempts/{attempt['id']}/", solve(attempt["puzzle"])
        self.blanks = [cell for cell, digit in enumerate(attempt["puzzle"]) if digit == "0"]
        self.acknowledged = []

    def send(self, path, body=None):
        status, reply = call(self.port, path, body, self.token)
        assert status < 300, reply
        return reply

    def save(self):
        # It never fills the last blank, so it can go on until the server dies.
        number = len(self.acknowledged)
        cell = self.blanks[number % (len(self.blanks) - 1)]
        move = {"cell": cell, "digit": int(self.answer[cell]), "t": number}
        self.send(
            f"{self.path}moves/", {"revision": number, "batch": f"b{number}", "moves": [move]}
        )
        self.acknowledged.append(move)

    def save_until_cut_off(self):
        with suppress(OSError, HTTPException):
            while True:
                self.save()

    def finish(self):
        number = len(self.acknowledged)
        moves = [{"cell": at, "digit": int(self.answer[at]), "t": number} for at in self.blanks]
        body = {"revision": number, "batch": "last", "moves": moves, "board": self.answer}
        return self.send(f"{self.path}finish/", body)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_killed_server_loses_no_acknowledged_move_and_the_contest_goes_on(
    database, request, tmp_path
):
    postgres = request.getfixturevalue("postgres") if database == "postgresql" else None
    url = postgres.create_database(migrated=True) if postgres else ""
    environment = prepared_environment(tmp_path / "data", DATABASE_URL=url)

    def serve(port=None):
        site = Site(environment, tmp_path / "serve.log", ["--workers", "2"], port)
        request.addfinalizer(site.stop)
        return site.wait_until_ready()

    site = serve()
    tokens = [register(site.port, f"rival{number}") for number in range(PLAYERS)]
    code = call(site.port, "contests/", {"level": "easy"}, tokens[0])[1]["code"]
    for token in tokens[1:]:
        call(site.port, f"contests/{code}/join/", {}, token)
    call(site.port, f"contests/{code}/start/", {}, tokens[0])
    # This ends the countdown.
    query(environment, "UPDATE contests_contest SET starts_at = created_at")
    winner, *rivals = [Rival(site.port, token, code) for token in tokens[:-1]]
    winning_ms = winner.finish()["elapsed_ms"]

    with ThreadPoolExecutor(len(rivals)) as pool:
        saving = [pool.submit(rival.save_until_cut_off) for rival in rivals]
        wait_until(
            lambda: (
                any(one.done() for one in saving)
                or all(len(rival.acknowledged) >= 5 for rival in rivals)
            )
        )
        site.kill()
    for one in saving:
        one.result()
    assert all(len(rival.acknowledged) >= 5 for rival in rivals)
    serve(site.port)

    for rival in rivals:
        assert rival.send(rival.path)["moves"][: len(rival.acknowledged)] == rival.acknowledged
        # The save that was cut off is sent again, and counts once whether or not it had arrived.
        rival.save()
        assert rival.send(rival.path)["moves"] == rival.acknowledged
    filled = [len({move["cell"] for move in rival.acknowledged}) for rival in rivals]
    contest = winner.send(f"contests/{code}/")
    assert contest["state"] == "playing"
    assert {row["name"]: row["filled"] for row in contest["standings"]} == {
        f"rival{number}": count for number, count in enumerate([len(winner.blanks), *filled, 0])
    }

    latecomer = Rival(site.port, tokens[-1], code)
    times = [winning_ms] + [rival.finish()["elapsed_ms"] for rival in [*rivals, latecomer]]
    wait_until(lambda: winner.send(f"contests/{code}/")["state"] == "over")
    standings = winner.send(f"contests/{code}/")["standings"]
    assert [(row["name"], row["elapsed_ms"]) for row in standings] == [
        (f"rival{number}", ms) for number, ms in enumerate(times)
    ]

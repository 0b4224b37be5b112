"""Makes and times the logs of `benchmarks.logs`, inside a site's own process."""

import json
import time
from collections import defaultdict
from random import Random
from string import ascii_lowercase
from typing import Any
from uuid import uuid4

from django.db import connection, transaction
from django.test import Client

from accounts.tokens import issue_token
from benchmarks.load_player import MOVES
from core import jobs
from games.models import Game
from solves.logs import compact_later
from solves.models import Attempt, Batch, CompactLog, Unranked
from solves.replay import fill_counts, timeline
from sudokusite.bulk import Table
from tests.factories import complete, make_game, make_guest, make_player, start
from tests.solves.logs import REDO, RESTART, SHAPES, UNDO, digits, send

TRIES = 5
Costs = dict[str, dict[str, float]]


class Subject:
    """One player's attempt, and the least CPU time that each call on it has taken."""

    def __init__(self, name: str, costs: Costs) -> None:
        player = make_player()
        self.name, self.costs = name, costs
        self.attempt: Attempt = start(player, make_game())
        self.client = Client(headers={"Authorization": f"Bearer {issue_token(player.user)}"})
        self.client.force_login(player.user)
        self.url = f"/api/v1/attempts/{self.attempt.pk}/"

    def time(self, call: str, url: str, body: object = None) -> None:
        for _ in range(TRIES):
            # Rolled back, so that every try meets the same log.
            with transaction.atomic():
                began = time.process_time()
                if body is None:
                    reply = self.client.get(url)
                else:
                    reply = self.client.post(url, body, content_type="application/json")
                self.record(call, began)
                transaction.set_rollback(True)
            if reply.status_code != 200:
                raise SystemExit(f"{call} with {self.name} gave {reply.status_code}.")

    def record(self, call: str, began: float) -> None:
        ms = 1000 * (time.process_time() - began)
        self.costs[call][self.name] = min(ms, self.costs[call].get(self.name, ms))

    def time_save(self, call: str, moves: list[Any]) -> None:
        body = {"revision": self.attempt.revision, "batch": "timed", "moves": moves}
        self.time(call, self.url + "moves/", body)

    def time_small_saves(self) -> None:
        self.time_save("saving a digit", digits(self.attempt.game, 1))
        self.time_save("saving an undo, a redo and a restart", [UNDO, REDO, RESTART])

    def time_reads(self) -> None:
        self.time("reading the attempt", self.url)
        self.time("a hint", self.url + "hint/", {})
        self.time("a check", self.url + "check/", {})
        solve = complete(self.attempt)
        self.time("the replay call", self.url + "replay/")
        self.time("the replay page", f"/replay/{solve.pk}/")
        for _ in range(TRIES):
            began = time.process_time()
            fill_counts(solve, timeline(solve))
            self.record("a challenge's ghost, before it is cached", began)


def measure(changes: int, short_log: str) -> Costs:
    costs: Costs = defaultdict(dict)
    short = Subject(short_log, costs)
    send(short.attempt, digits(short.attempt.game, 10))
    short.time_small_saves()
    shapes: dict[str, Any] = SHAPES
    for name, (make, batch_size) in shapes.items():
        subject = Subject(name, costs)
        game = subject.attempt.game
        subject.time_save("saving 500 changes", make(game, 500))
        with transaction.atomic():
            send(subject.attempt, make(game, changes), batch_size)
        subject.time_small_saves()
        subject.time_reads()
    return costs


def ordinary_moves(game: Game, random: Random) -> list[dict[str, Any]]:
    """Notes, and then digits that each tidy two cells' notes away, a few seconds apart."""
    blanks = [cell for cell, given in enumerate(game.puzzle) if given == "0"]

    def noted() -> dict[str, Any]:
        notes = sorted(random.sample(range(1, 10), random.randint(1, 4)))
        return {"cell": random.choice(blanks), "notes": notes}

    moves = [noted() for _ in range(MOVES - len(blanks))]
    moves += [
        {"changes": [{"cell": cell, "digit": int(game.answer[cell])}, noted(), noted()]}
        for cell in random.sample(blanks, len(blanks))
    ]
    times = sorted(random.sample(range(5000 * MOVES), MOVES))
    return [move | {"t": t} for move, t in zip(moves, times, strict=True)]


def weigh(solves: int, ids: str) -> dict[str, float]:
    """Logs that were saved a move at a time, and are then compacted by housekeeping."""
    random, attempt = Random(1), complete(start(make_guest(), make_game("hard")))
    first_id = attempt.pk + 1
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE solves_batch, solves_compactlog")
    batches = Table(Batch, ("attempt_id", "revision", "key", "moves"))
    attempt.revision, attempt.unranked_reason = MOVES, Unranked.SEEN
    for _ in range(solves):
        attempt.pk = None
        attempt.save()
        for revision, move in enumerate(ordinary_moves(attempt.game, random), 1):
            key = str(uuid4()) if ids == "UUIDs" else "".join(random.choices(ascii_lowercase, k=11))
            batches.add((attempt.pk, revision, key, json.dumps([move])))
    batches.flush()
    before, began = _bytes_of("solves_batch"), time.monotonic()
    compact_later(first_id, attempt.pk)
    while jobs.Job.objects.exists():
        jobs.finish_all()
    rate = solves / (time.monotonic() - began)
    after = _bytes_of("solves_compactlog") / CompactLog.objects.count()
    return {"batches": before / solves, "compact": after, "rate": rate}


def _bytes_of(table: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_total_relation_size(%s)", [table])
        return int(cursor.fetchone()[0])

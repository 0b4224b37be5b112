"""Fifty requests at once at a contest's start, on PostgreSQL and on SQLite."""

import pytest

from tests.cluster import RIVALS
from tests.remote import call

pytestmark = pytest.mark.slow

PLAYERS = 5


def test_parallel_requests_at_the_start_make_one_game_and_one_attempt_a_player(cluster):
    host, *others = tokens = [cluster.register(f"rival{number}") for number in range(PLAYERS)]
    code = call(cluster.ports[0], "contests/", {"level": "easy"}, host)[1]["code"]

    statuses, _replies = cluster.race(f"contests/{code}/join/", [{}], others)
    assert statuses == {200: RIVALS}
    assert cluster.count("contests_entrant") == PLAYERS

    statuses, replies = cluster.race(f"contests/{code}/start/", [{}], [host])
    assert statuses == {200: RIVALS}
    assert len({reply["starts_at_ms"] for reply in replies}) == 1

    # This ends the countdown.
    cluster.query("UPDATE contests_contest SET starts_at = created_at")
    statuses, replies = cluster.race("attempts/", [{"contest": code}], tokens)

    assert statuses == {201: PLAYERS, 200: RIVALS - PLAYERS}
    assert len({reply["puzzle"] for reply in replies}) == 1
    [(game,)] = cluster.query("SELECT game_id FROM contests_contest")
    assert cluster.count("games_game") == 1
    kept = sorted(cluster.query("SELECT player_id, id, game_id FROM solves_attempt"))
    entered = sorted(cluster.query("SELECT player_id, attempt_id FROM contests_entrant"))
    assert kept == [(player, attempt, game) for player, attempt in entered]
    assert {reply["id"] for reply in replies} == {attempt for _player, attempt in entered}

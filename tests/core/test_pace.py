"""The pace of saves follows how crowded a worker is."""

import time
from random import Random

import pytest

from core import pace
from core.pace import QUEUED_AT


@pytest.fixture(autouse=True)
def crowding(monkeypatch):
    monkeypatch.setattr(pace.crowding, "share", 0)
    monkeypatch.setattr(pace.crowding, "last_ended", 0)


def serve(busy, seconds=60, ago=0):
    """Requests of 5 ms come at random, and queue for a worker that is this busy."""
    random, ended = Random(1), 0
    now = time.monotonic() - ago - seconds
    for _ in range(int(200 * busy * seconds)):
        now += random.expovariate(200 * busy)
        ended = max(ended, now) + 0.005
        pace.crowding.count(now, ended)


@pytest.mark.parametrize(
    ("busy", "least", "most"), [(0.2, 2000, 2000), (0.55, 5000, 30_000), (0.9, 60_000, 60_000)]
)
def test_a_busier_worker_asks_for_fewer_saves_but_not_in_a_contest(busy, least, most):
    serve(busy)
    assert least <= pace.save_every_ms() <= most
    assert pace.save_every_ms(is_watched=True) == 500


def test_a_contest_slows_only_in_an_overload():
    serve(1.2)
    assert pace.save_every_ms(is_watched=True) == 10_000


def test_the_pace_is_back_within_half_a_minute_of_a_crowd():
    serve(0.95, ago=30)
    assert pace.save_every_ms() == 2000


def test_one_program_that_never_pauses_is_no_crowd():
    began = time.monotonic() - 60
    for number in range(60 * 128):
        pace.crowding.count(began + number / 128, began + (number + 0.99) / 128)
    assert pace.save_every_ms() == 2000


def test_one_slow_request_beside_another_is_no_crowd():
    now = time.monotonic()
    pace.crowding.count(now - 20, now - 19)
    pace.crowding.count(now - 20, now)
    assert pace.save_every_ms() == 2000


def save(api, attempt, **environ):
    move = {"cell": attempt.game.puzzle.index("0"), "digit": 1, "t": 1}
    body = {"revision": 0, "batch": "a", "moves": [move]}
    return api.post(f"/api/v1/attempts/{attempt.pk}/moves/", body, **environ)


@pytest.mark.parametrize(("busy", "ms"), [(0.1, 2000), (0.9, 60_000)])
def test_a_saves_reply_gives_the_pace_of_the_moment(api, attempt, busy, ms):
    serve(busy)
    assert save(api, attempt).json()["save_every_ms"] == ms


def test_requests_that_queue_raise_the_share(client, db):
    for _ in range(2):
        client.get("/robots.txt", **{QUEUED_AT: time.monotonic() - 1})
    assert pace.crowding.share > 0


def test_a_request_that_queued_too_long_is_refused_and_does_nothing(api, attempt, client):
    late = {QUEUED_AT: time.monotonic() - 11}
    reply = save(api, attempt, **late)
    assert (reply.status_code, reply.json()["code"], reply["Retry-After"]) == (429, "busy", "2")
    attempt.refresh_from_db()
    assert attempt.revision == 0
    page = client.get("/", headers={"Accept-Language": "zh-hans"}, **late)
    assert ("网站" in page.text, page["Refresh"], "Refresh" in reply) == (True, "2", False)
    assert client.get("/healthz", **late).status_code == 200


def test_a_save_that_may_wait_gives_way_sooner_and_for_about_a_turn(api, attempt):
    serve(0.9)
    may_wait = {"HTTP_SUDOKU_MAY_WAIT": "1"}
    reply = save(api, attempt, **may_wait, **{QUEUED_AT: time.monotonic() - 3})
    assert (reply.status_code, reply.json()["code"]) == (429, "busy")
    assert 30 <= int(reply["Retry-After"]) <= 90
    assert save(api, attempt, **{QUEUED_AT: time.monotonic() - 3}).status_code == 200
    assert save(api, attempt, **may_wait, **{QUEUED_AT: time.monotonic() - 1}).status_code == 200


def test_refused_saves_come_back_spread_over_a_turn():
    serve(0.9)
    assert {pace.seconds_to_skip() // 10 for _ in range(500)} >= {3, 4, 5, 6, 7, 8}

"""The server's clock steps back during a game."""

from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from solves.models import Attempt
from solves.play.finish import give_up
from solves.state import summarise
from tests.clock import at
from tests.factories import winning_moves


@pytest.fixture
def ask(api, client, player, attempt, game):
    """Gives the time that a call reports when the server's clock is so far from the start."""
    client.force_login(player.user)
    url, moves = f"/api/v1/attempts/{attempt.pk}/", winning_moves(game.puzzle, game.answer)
    last = {"revision": 0, "batch": "last", "moves": moves, "board": game.answer}
    calls = {
        "save": lambda: api.post(url + "moves/", last | {"moves": []}).json(),
        "read": lambda: api.get(url).json(),
        "list": lambda: api.get("/api/v1/attempts/").json()["results"][0],
        "page": lambda: client.get(f"/play/{attempt.pk}/").context["state"],
        "start": lambda: api.post("/api/v1/attempts/", {"level": "easy"}).json(),
        "conflict": lambda: api.post(url + "moves/", last | {"revision": 7}).json()["attempt"],
        "pause": lambda: api.post(url + "pause/").json(),
        "resume": lambda: api.post(url + "resume/").json(),
        "finish": lambda: api.post(url + "finish/", last).json(),
        "late": lambda: api.post(url + "finish/", last | {"finished_t": 0}).json()["attempt"],
    }

    def call(name, seconds):
        with at(attempt.started_at + timedelta(seconds=seconds)):
            return calls[name]()["elapsed_ms"] / 1000

    return call


@pytest.mark.parametrize("call", ["save", "read", "list", "page", "start", "conflict"])
def test_a_ranked_time_is_never_shorter_than_one_that_was_reported(ask, call):
    assert ask(call, 600) == 600
    assert ask("finish", 25) == 600
    assert Attempt.objects.get().counts


@pytest.mark.parametrize("call", ["save", "read"])
@pytest.mark.parametrize("stepped_to", [25, -3600])
def test_the_clock_runs_on_after_the_step(ask, call, stepped_to):
    assert [ask(call, 600), ask(call, stepped_to), ask(call, stepped_to + 5)] == [600, 600, 605]
    assert ask("finish", stepped_to + 30) == 630


def test_a_pause_across_the_step_keeps_the_time_and_the_clock_runs_on(ask):
    assert [ask("save", 600), ask("pause", 25), ask("resume", -100)] == [600, 600, 600]
    assert ask("read", -90) == 610


def test_a_late_finish_is_reported_with_the_time_that_it_will_get(ask):
    assert [ask("late", 60), ask("read", 90), ask("save", 95), ask("finish", 99)] == [60] * 4


def test_a_read_writes_only_to_record_a_newer_ranked_time(ask):
    def writes(seconds):
        with CaptureQueriesContext(connection) as queries:
            ask("read", seconds)
        return sum("UPDATE solves_attempt" in query["sql"] for query in queries)

    assert [writes(0.5), writes(60), writes(60.5), writes(62)] == [0, 1, 0, 1]
    Attempt.objects.update(unranked_reason="help")
    assert (writes(600), ask("read", 600)) == (0, 600)


def test_a_read_that_is_overtaken_by_the_end_reports_no_more_than_the_final_time(player, attempt):
    with at(attempt.started_at + timedelta(seconds=60)):
        give_up(player, attempt.pk)
    with at(attempt.started_at + timedelta(seconds=61)):
        assert summarise(attempt)["elapsed_ms"] == 60_000


def test_a_read_that_cannot_write_repeats_the_last_time(ask):
    ask("save", 60)

    def refuse_writes(execute, sql, *rest):
        if sql.lstrip().startswith("UPDATE solves_attempt"):
            raise OperationalError("disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse_writes):
        assert ask("read", 90) == 60


def test_the_home_page_records_the_time_that_it_shows(ask, client, attempt):
    with at(attempt.started_at + timedelta(seconds=600)):
        assert "10:00" in client.get("/").text
    assert ask("finish", 25) == 600

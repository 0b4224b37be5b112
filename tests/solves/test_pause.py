import pytest

from tests.factories import wait


@pytest.fixture
def post(api, attempt):
    return lambda verb, **body: api.post(f"/api/v1/attempts/{attempt.pk}/{verb}/", body).json()


def test_a_pause_stops_the_clock_and_unranks(post, attempt):
    wait(attempt, 100)
    paused = post("pause")
    wait(attempt, 5000)
    assert post("pause")["elapsed_ms"] == paused["elapsed_ms"] >= 100_000
    resumed = post("resume")
    assert (resumed["status"], resumed["unranked_reason"]) == ("playing", "paused")
    assert paused["elapsed_ms"] <= resumed["elapsed_ms"] < 5_000_000


def test_an_interruption_is_taken_off_afterwards(post, attempt):
    wait(attempt, 50_000)
    post("pause", ago_ms=49_000_000)
    assert post("resume", ago_ms=1_000_000)["elapsed_ms"] // 1_000_000 == 2


def test_a_pause_cannot_begin_before_the_start(post):
    assert post("pause", ago_ms=10**9)["elapsed_ms"] == 0


def test_resuming_a_running_game_leaves_it_ranked_and_its_clock_alone(post, attempt):
    wait(attempt, 100)
    resumed = post("resume", ago_ms=1)
    assert resumed["ranked"]
    assert resumed["elapsed_ms"] >= 100_000


def test_a_paused_game_takes_no_moves(post):
    post("pause")
    assert post("moves", revision=0, batch="a", moves=[{"undo": True, "t": 1}])["code"] == "paused"

import pytest

from solves.models import Attempt
from tests.factories import complete, wait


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


def test_a_pause_that_is_reported_twice_counts_once(post, attempt):
    wait(attempt, 5000)
    for _twice in range(2):
        assert post("pause", paused_t=60_000)["elapsed_ms"] == 60_000
        assert post("resume", ago_ms=1_000_000)["elapsed_ms"] // 100_000 == 10


def test_leaving_the_board_changes_no_time_and_no_rank_and_a_move_ends_it(post, attempt):
    wait(attempt, 5000)
    post("moves", revision=0, batch="a", moves=[], left_t=60_000)
    left = post("resume")
    assert (left["left_t"], left["ranked"], left["revision"]) == (60_000, True, 0)
    assert left["elapsed_ms"] >= 5_000_000
    saved = post("moves", revision=0, batch="b", moves=[{"undo": True, "t": 1}], left_t=10**12)
    assert post("resume")["left_t"] == saved["elapsed_ms"]
    post("moves", revision=1, batch="c", moves=[{"undo": True, "t": 2}])
    assert post("resume")["left_t"] is None
    assert "left_t" in post("moves", revision=2, batch="d", moves=[], left_t=-1)["fields"]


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


PAUSED, HELP = "You paused the game.", "You used help."


@pytest.mark.parametrize(
    ("calls", "first", "message"),
    [
        (["pause", "resume", "hint"], "paused", f"{PAUSED} {HELP}"),
        (["check", "pause", "resume", "hint", "pause"], "help", f"{HELP} {PAUSED}"),
        (["pause", "give-up"], "paused", f"{PAUSED} You gave up."),
    ],
)
def test_the_message_names_every_reason_once(post, calls, first, message):
    reply = [post(call) for call in calls][-1]
    assert (reply["unranked_reason"], reply["unranked_message"]) == (first, message)


def test_the_result_of_a_seen_game_names_its_pause_and_its_help_too(post, client, attempt):
    Attempt.objects.update(unranked_reason="seen")
    for call in ("pause", "resume", "hint"):
        post(call)
    client.force_login(attempt.player.user)
    page = client.get(complete(attempt).get_absolute_url()).text
    assert f"You had seen this puzzle before. {PAUSED} {HELP}" in page

import pytest

from leaderboards.models import BestTime
from services.finish import finish
from solves.models import Attempt, Batch
from solves.moves import NewBatch
from solves.play.finish import give_up
from tests.factories import wait, winning_moves
from tests.parallel import at_once


@pytest.fixture
def send(api, attempt, game):
    moves = winning_moves(game.puzzle, game.answer)
    body = {"board": game.answer, "revision": 0, "batch": "last", "moves": moves}
    return lambda **more: api.post(f"/api/v1/attempts/{attempt.pk}/finish/", body | more)


def test_the_time_is_the_servers_whatever_the_client_says(send, attempt):
    wait(attempt, 360)
    solve = send(elapsed_ms=1, finished_t=355_000).json()
    assert (solve["status"], solve["ranked"]) == ("solved", True)
    assert solve["elapsed_ms"] >= 360_000


def test_finishing_again_changes_nothing(send, attempt):
    first = send().json()
    wait(attempt, 60)
    again = send(finished_t=0, late="pause").json()
    assert (again["elapsed_ms"], again["ranked"]) == (first["elapsed_ms"], True)


def test_a_wrong_board_is_refused_with_its_batch(send, game):
    reply = send(board=game.answer[::-1])
    assert (reply.status_code, reply.json()["code"]) == (400, "wrong_board")
    assert not Batch.objects.exists()


def test_a_late_finish_asks_and_choosing_costs_no_time(send, attempt):
    wait(attempt, 300)
    asked = send(finished_t=100_000)
    assert (asked.status_code, asked.json()["code"]) == (409, "late_finish")
    wait(attempt, 3600)
    solve = send(finished_t=100_000, late="keep").json()
    assert (solve["ranked"], solve["elapsed_ms"]) == (True, 100_000 + asked.json()["late_ms"])


def test_taking_the_delay_off_unranks(send, attempt):
    wait(attempt, 300)
    solve = send(finished_t=100_000, late="pause").json()
    assert (solve["unranked_reason"], solve["elapsed_ms"]) == ("late", 100_000)
    assert "arrived late" in solve["unranked_message"]


def test_a_finish_that_awaits_its_choice_is_not_offered_as_a_game_to_resume(send, attempt, client):
    wait(attempt, 300)
    send(finished_t=100_000)
    client.force_login(attempt.player.user)
    home = client.get("/").text
    assert "Choose your time" in home
    assert "Resume" not in home
    assert client.post("/start/", {"level": "easy"}).url != attempt.get_absolute_url()


@pytest.mark.parametrize(("finished_t", "seconds"), [(100_000, 100), (10**9, 300)])
def test_giving_up_takes_the_devices_time_within_the_servers(api, attempt, finished_t, seconds):
    wait(attempt, 300)
    reply = api.post(f"/api/v1/attempts/{attempt.pk}/give-up/", {"finished_t": finished_t})
    assert reply.json()["elapsed_ms"] // 100_000 == seconds // 100


def test_a_solve_that_is_too_fast_is_held(send, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 100_000
    assert send().json()["unranked_reason"] == "held"
    assert not BestTime.objects.exists()


def test_a_solve_whose_moves_lead_elsewhere_is_held(send):
    assert send(moves=[]).json()["unranked_reason"] == "held"
    assert not BestTime.objects.exists()


def test_giving_up_shows_the_answer_and_ends_the_attempt(send, api, attempt, game):
    assert api.post(f"/api/v1/attempts/{attempt.pk}/give-up/").json()["answer"] == game.answer
    assert send().json()["code"] == "attempt_over"


@pytest.mark.django_db(transaction=True)
def test_parallel_finishes_record_one_solve(player, attempt, game):
    batch = NewBatch(0, "last", winning_moves(game.puzzle, game.answer))
    solves = at_once(lambda: finish(player, attempt.pk, game.answer, batch))
    assert len({solve.finished_at for solve in solves}) == 1


def test_ending_one_of_two_open_attempts_at_a_game_makes_the_other_a_second_go(player, attempt):
    twin = Attempt.objects.get(pk=attempt.pk)
    twin.pk, twin.unranked_reason = None, "seen"
    twin.save()
    give_up(player, twin.pk)
    attempt.refresh_from_db()
    assert (attempt.second_go, attempt.unranked_reason) == (True, "seen")

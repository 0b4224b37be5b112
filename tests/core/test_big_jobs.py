"""Jobs that take several steps. Steps are made tiny here, so that a few solves are a big job."""

import threading
import time
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Count
from django.utils import timezone

from accounts.models import Player, User
from clubs.membership import create_club
from core import jobs
from curation.sanctions import set_off_leaderboards
from games.stock import move_games
from leaderboards import record
from leaderboards.models import BestTime
from ratings import record as ratings_record
from ratings.models import GameEstimate, Rating
from services.adoption import adopt_guest
from services.deletion import delete_player
from solves import ownership
from solves.models import Attempt, Challenge, CompactLog, Race, Seen
from sudokusite import housekeeping
from tests.clock import at
from tests.factories import PASSWORD, make_game, make_guest, make_player, solve
from tests.parallel import at_once

# Nothing commits in these tests, so each job stops after its first step, as after a crash.
pytestmark = [pytest.mark.slow, pytest.mark.django_db]


@pytest.fixture(autouse=True)
def _tiny_steps(monkeypatch):
    monkeypatch.setattr(ownership, "ATTEMPTS_A_STEP", 2)
    monkeypatch.setattr(ownership, "ROWS_A_STEP", 1)
    monkeypatch.setattr(record, "SOLVES_A_STEP", 2)
    monkeypatch.setattr(record, "SOLVERS_AT_A_TIME", 2)
    monkeypatch.setattr(record, "SOLVES_A_REBUILD", 3)
    monkeypatch.setattr(ratings_record, "GAMES_A_STEP", 1)
    monkeypatch.setattr(ratings_record, "LONG_HISTORY", 5)


@pytest.fixture
def games(db):
    return [make_game(seed=seed) for seed in range(5)]


def solve_all(player, games):
    """As dealt games, so that the solves are on the level's leaderboards."""
    return [solve(player, 100 - number) for number in range(len(games))]


def keep_house_later():
    assert jobs.Job.objects.exists()
    # A later round finds the jobs that an earlier one started.
    for hours in (1, 2, 3):
        with at(timezone.now() + timedelta(hours=hours)):
            housekeeping.step()
    assert not jobs.Job.objects.exists()


def best_times():
    columns = ("leaderboard", "player", "solve", "elapsed_ms", "finished_at", "listed")
    return set(BestTime.objects.values_list(*columns))


def assert_equal_to_a_recomputation():
    kept = best_times()
    record.recompute(list(Player.objects.all()))
    assert kept == best_times()
    counted = Attempt.objects.counted().values_list("game").annotate(Count("pk"))
    assert set(GameEstimate.objects.exclude(solves=0).values_list("pk", "solves")) == set(counted)


@pytest.mark.parametrize("route", ["page", "api", "admin", "admin list"])
def test_a_half_deleted_account_is_out_of_sight_and_is_finished_later(
    client, admin_client, api, api_as, player, games, route
):
    leaver = make_player("Bo", password=PASSWORD)
    theirs, own = solve_all(leaver, games), solve_all(player, games)
    sent, received = (Challenge.objects.create(attempt=solves[-1]) for solves in (theirs, own))
    Race.objects.create(challenge=received, attempt=theirs[0])
    club = create_club(leaver, "Home").club
    club.memberships.create(player=player)
    leavers_api, user_id = api_as(leaver), leaver.user_id
    client.force_login(leaver.user)
    if route == "page":
        client.post("/me/delete/", {"password": PASSWORD})
    elif route == "api":
        leavers_api.post("/api/v1/me/delete/", {"password": PASSWORD})
    elif route == "admin":
        admin_client.post(f"/admin/accounts/user/{user_id}/delete/", {"post": "yes"})
    else:
        choice = {"action": "delete_selected", "_selected_action": user_id, "post": "yes"}
        admin_client.post("/admin/accounts/user/", choice)

    assert Attempt.objects.filter(player=leaver).count() == len(games) - ownership.ATTEMPTS_A_STEP
    for table in ("leaderboards/easy/", f"games/{games[0].code}/leaderboard/", "ratings/"):
        assert [row["username"] for row in api.get(f"/api/v1/{table}").json()["results"]] == ["Ada"]
    assert api.get(f"/api/v1/challenges/{received.token}/").json()["results"] == []
    for gone in (f"challenges/{sent.token}/", f"attempts/{theirs[0].pk}/replay/", "players/Bo/"):
        assert api.get(f"/api/v1/{gone}").status_code == 404
    assert club.memberships.get().is_owner
    assert leavers_api.get("/api/v1/me/").status_code == 401
    assert client.get("/api/v1/me/").status_code == 401
    credentials = {"username": "Bo", "password": PASSWORD}
    assert api.post("/api/v1/auth/login/", credentials).status_code == 401

    keep_house_later()
    assert not Player.objects.filter(pk=leaver.pk).exists()
    assert {model.objects.count() for model in (Attempt, CompactLog, Seen)} == {len(games)}
    assert_equal_to_a_recomputation()


def test_a_guest_whose_deletion_lost_its_reply_starts_afresh(client, games, monkeypatch):
    client.post("/start/", {"level": "easy"})
    solve_all(Player.objects.get(), games)
    # The request dies just after the deletion's first transaction, and saves no session.
    monkeypatch.setattr("django.contrib.messages.success", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        client.post("/me/delete/")
    assert Attempt.objects.exists()
    assert client.get("/api/v1/attempts/").status_code == 401
    keep_house_later()
    assert not Player.objects.exists()


def test_an_idle_guest_goes_in_steps(games):
    solve_all(make_guest(), games)
    Player.objects.update(last_visit=timezone.localdate() - timedelta(400))
    housekeeping.step()
    assert Attempt.objects.exists()
    keep_house_later()
    assert not Player.objects.exists()


def test_moves_that_were_cut_short_end_right_though_play_went_on(games):
    players = [make_player() for _ in range(3)]
    for one in players:
        solve_all(one, games[:4])
    ids = [game.pk for game in games]
    move_games(ids[:4], "hard", curated=True)
    move_games(ids[:2], "easy", curated=True)
    solve(make_player(), 500)
    keep_house_later()
    assert BestTime.objects.filter(leaderboard="easy:all").count() == 4
    assert_equal_to_a_recomputation()


def test_a_large_guest_is_merged_at_once_and_ranked_in_steps(player, games):
    guest = make_guest()
    solve_all(guest, games)
    solve_all(player, games[:2])
    adopt_guest(guest, player)
    assert Attempt.objects.filter(player=player).count() == 7
    keep_house_later()
    assert Attempt.objects.counted().count() == Rating.objects.get().solves == len(games)
    assert_equal_to_a_recomputation()


def test_a_long_history_leaves_the_leaderboards_at_once(player, games):
    solve_all(player, games)
    set_off_leaderboards(player, off=True)
    assert BestTime.objects.exists()
    assert not BestTime.objects.filter(listed=True).exists()


def test_a_rebuild_mends_long_and_short_histories(player, games):
    solve_all(player, games), solve_all(make_player(), games[:2])
    right = best_times()
    BestTime.objects.filter(leaderboard__startswith="game").delete()
    BestTime.objects.filter(leaderboard__contains="week").update(leaderboard="nowhere")
    BestTime.objects.update(elapsed_ms=1)
    assert sum(record.rebuild()) == 2
    assert best_times() == right


def test_a_step_that_fails_is_undone_and_holds_up_no_other_job(player, caplog):
    def fail():
        Player.objects.update(private=True)
        raise RuntimeError

    jobs.JobType("test_failing", fail).start_on_commit()
    jobs.JobType("test_working", lambda: None).start_on_commit()
    with at(timezone.now() + jobs.ABANDONED_AFTER):
        jobs.resume_abandoned()
    assert jobs.Job.objects.get().kind == "test_failing"
    assert "will be tried again" in caplog.text
    assert not Player.objects.get().private


@pytest.mark.django_db(transaction=True)
def test_whoever_starts_a_job_finishes_it_even_beside_other_workers(player, games):
    leaver = make_player()
    solve_all(leaver, games), solve_all(player, games)
    calls = [lambda: delete_player(leaver)] * 2 + [jobs.finish_all] * 2
    calls.append(lambda: move_games([games[0].pk], "hard", curated=True))

    def call_one():
        calls.pop()()

    at_once(call_one, len(calls))
    assert not jobs.Job.objects.exists()
    assert (User.objects.get().player, Player.objects.get()) == (player, player)
    assert_equal_to_a_recomputation()


@pytest.mark.django_db(transaction=True)
def test_a_waiting_writer_gets_in_between_a_jobs_steps(player):
    working, written = threading.Event(), threading.Event()
    steps_left = []

    def hold_the_database(left):
        working.set()
        steps_left.append(left)
        time.sleep(jobs.SECONDS_BETWEEN_PAUSES)
        return None if written.is_set() or not left else {"left": left - 1}

    def write():
        working.wait()
        with closing(connection):
            Player.objects.update(private=True)
        written.set()

    writer = threading.Thread(target=write)
    writer.start()
    jobs.JobType("test_holding", hold_the_database).start_on_commit(left=30)
    writer.join()
    assert steps_left[-1] > 20

from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from core import jobs
from curation.sanctions import review_solve, set_trusted
from games.engine.generator import generate
from games.engine.grader import solving_path
from leaderboards.models import BestTime
from ratings.estimates import Curve, to_ms
from ratings.fair_play import evidence_of
from ratings.models import GameEstimate, Outlier
from services.adoption import adopt_guest
from services.finish import finish
from solves.dailies import streak_record
from solves.fair_play import LEVELS_JUDGED_BY_ORDER, order_of
from solves.models import Attempt, ModerationStatus
from solves.moves import NewBatch
from solves.play.finish import give_up
from solves.play.save import save_moves
from solves.play.start import start_daily
from solves.refusals import LateFinish
from solves.statistics import figures_of
from tests.factories import complete, make_game, make_guest, make_player, start, wait
from tests.parallel import at_once
from tests.ratings.fair_players import WAYS_TO_COPY, copied_moves, simulate

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _rules_on(settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 300


@pytest.fixture
def hard():
    return make_game("hard")


def expected_seconds(game):
    return to_ms(Curve().of_score(game.score)) / 1000


def logical(game):
    placed = [one for step in solving_path(game.puzzle) for one in step.placements]
    return [{"cell": cell, "digit": digit, "t": 1} for cell, digit in placed]


def copied(game):
    return copied_moves(game, "at random", Random(1))


def at_speed(player, game, speed):
    attempt = start(player, game)
    wait(attempt, expected_seconds(game) / speed)
    return attempt


def play(player, game, speed, moves):
    attempt = at_speed(player, game, speed)
    return finish(player, attempt.pk, game.answer, NewBatch(0, "all", moves))


@pytest.mark.parametrize(("speed", "reason"), [(30, "speed"), (4, "order")])
def test_a_daily_given_up_as_a_guest_and_copied_by_an_account_is_held(
    client, api, player, speed, reason
):
    guest, today = make_guest(), timezone.localdate()
    game = give_up(guest, start_daily(guest, "master", today)[0].pk).game
    attempt = start_daily(player, "master", today)[0]
    wait(attempt, expected_seconds(game) / speed)
    body = {"board": game.answer, "revision": 0, "batch": "all", "moves": copied(game)}
    reply = api.post(f"/api/v1/attempts/{attempt.pk}/finish/", body).json()
    assert (reply["status"], reply["ranked"], reply["unranked_reason"]) == ("solved", False, "held")
    assert Attempt.objects.get(pk=attempt.pk).held_reason == reason
    assert not BestTime.objects.exists()
    [figures] = [one for one in figures_of(player, "classic", player) if one.level == "master"]
    assert (figures.solves, figures.median_ms, figures.best_ms) == (1, reply["elapsed_ms"], None)
    assert streak_record(player).streak.current == 1
    client.force_login(player.user)
    page = client.get(f"/result/{attempt.pk}/").text
    assert "waiting for a check" in page
    assert "Unranked." not in page


@pytest.mark.parametrize(
    ("level", "speed", "moves", "reason"),
    [
        ("easy", 8.5, logical, "speed"),
        ("medium", 7.5, copied, ""),
        ("hard", 8.5, logical, "speed"),
        ("hard", 7.5, logical, ""),
        ("hard", 3.2, copied, "order"),
        ("hard", 2.8, copied, ""),
    ],
)
def test_what_is_held_depends_on_level_speed_and_order(player, level, speed, moves, reason):
    game = make_game(level)
    solve = play(player, game, speed, moves(game))
    assert (solve.held_reason, solve.counts) == (reason, not reason)


def test_a_minimum_of_nothing_turns_the_rules_off(player, hard, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 0
    assert play(player, hard, 100, copied(hard)).counts


def test_a_guests_hold_and_trust_follow_them_into_an_account(player, hard):
    guest = make_guest()
    solve = play(guest, hard, 4, copied(hard))
    set_trusted(guest, trusted=True)
    adopt_guest(guest, player)
    solve = Attempt.objects.get(pk=solve.pk)
    assert (solve.player, solve.review, solve.player.trusted) == (
        player,
        ModerationStatus.HELD,
        True,
    )
    assert not BestTime.objects.exists()


def test_a_very_fast_player_is_trusted_at_the_third_approval_and_then_not_held(player):
    games = [make_game("easy", seed) for seed in range(6)]
    for game in games[:3]:
        assert not player.trusted
        solve = play(player, game, 10, logical(game))
        assert solve.review == ModerationStatus.HELD
        review_solve(solve, ModerationStatus.APPROVED)
        review_solve(solve, ModerationStatus.APPROVED)
        player.refresh_from_db()
    assert play(player, games[3], 10, logical(games[3])).counts
    assert complete(start(player, games[4]), 1).held_reason == "too_fast"
    set_trusted(player, trusted=False)
    review_solve(play(player, games[5], 10, logical(games[5])), ModerationStatus.APPROVED)
    player.refresh_from_db()
    assert not player.trusted


def test_a_trusted_player_is_not_held_for_order_or_for_missing_moves(player, hard):
    set_trusted(player, trusted=True)
    assert play(player, hard, 4, copied(hard)).counts
    assert play(player, make_game(), 1, []).counts


def test_a_rejected_solve_leaves_its_players_figures(player, hard):
    review_solve(play(player, hard, 10, logical(hard)), ModerationStatus.REJECTED)
    assert not any(level.solves for level in figures_of(player, "classic", player))


def test_held_times_do_not_drag_the_expected_time(hard):
    solves = [play(make_guest(), hard, 9, logical(hard)) for _ in range(4)]
    assert [solve.held_reason for solve in solves] == ["speed"] * 4
    assert not GameEstimate.objects.exists()
    review_solve(solves[0], ModerationStatus.APPROVED)
    approved = evidence_of(Attempt.objects.get(pk=solves[0].pk))
    assert approved.expected_ms == 1000 * expected_seconds(hard)


def test_the_expected_time_is_the_one_learned_from_other_players(player, hard):
    for _ in range(8):
        play(make_guest(), hard, 2.5, logical(hard))
    assert play(player, hard, 9, logical(hard)).counts


def test_all_digits_in_one_move_are_held_in_whatever_order_it_lists_them(player, hard):
    changes = [{"cell": move["cell"], "digit": move["digit"]} for move in logical(hard)]
    assert play(player, hard, 4, [{"changes": changes, "t": 1}]).held_reason == "order"


def test_a_restart_and_a_long_log_do_not_hide_a_copy(player, hard):
    attempt = at_speed(player, hard, 4)
    padding = [{"cell": hard.puzzle.index("0"), "notes": [1], "t": 1}] * 500
    batches = [*[padding] * 10, copied(hard), [{"restart": True, "t": 1}], logical(hard)]
    for revision, moves in enumerate(batches):
        save_moves(player, attempt.pk, NewBatch(revision, str(revision), moves))
    solve = finish(player, attempt.pk, hard.answer)
    assert solve.held_reason == "order"
    log = [move for moves in batches for move in moves]
    leaps = evidence_of(solve).leaps
    assert len(leaps) > 5
    assert all(index >= 5000 and log[index]["cell"] == cell for index, cell in leaps)


@pytest.mark.parametrize(("first", "reason"), [(copied, "order"), (lambda _: [], "moves_differ")])
def test_moves_made_after_a_late_finish_stopped_the_clock_clear_nothing(
    player, hard, first, reason
):
    attempt = at_speed(player, hard, 4)
    with pytest.raises(LateFinish):
        finish(player, attempt.pk, hard.answer, NewBatch(0, "first", first(hard)), finished_t=0)
    wait(attempt, 3600)
    attempt.refresh_from_db()
    again = NewBatch(attempt.revision, "again", [{"restart": True, "t": 1}, *logical(hard)])
    solve = finish(player, attempt.pk, hard.answer, again, finished_t=0, late="keep")
    assert (solve.review, solve.held_reason) == (ModerationStatus.HELD, reason)


@pytest.mark.django_db(transaction=True)
def test_parallel_finishes_judge_outside_any_transaction_and_record_once(player, hard, monkeypatch):
    locked = []

    def watched(attempt):
        locked.append(connection.in_atomic_block)
        return order_of(attempt)

    monkeypatch.setattr("services.finish.order_of", watched)
    attempt, batch = at_speed(player, hard, 4), NewBatch(0, "all", copied(hard))
    solves = at_once(lambda: finish(player, attempt.pk, hard.answer, batch))
    assert len({solve.finished_at for solve in solves}) == 1
    assert {solve.held_reason for solve in solves} == {"order"}
    assert set(locked) == {False}


def test_the_rules_add_two_queries_to_an_ordinary_finish(hard, settings):
    counts = []
    for settings.SUDOKU_MIN_MS_PER_CELL in (0, 0, 300):
        attempt = at_speed(make_player(), hard, 1)
        with CaptureQueriesContext(connection) as queries:
            finish(attempt.player, attempt.pk, hard.answer, NewBatch(0, "all", copied(hard)))
        counts.append(len(queries))
    assert counts[2] <= counts[1] + 2


def test_an_upgrade_lists_earlier_solves_and_holds_none(settings, monkeypatch):
    settings.SUDOKU_MIN_MS_PER_CELL = 0
    monkeypatch.setattr("ratings.fair_play.ORDERS_A_STEP", 1)
    cases = [(4, logical), (4, copied), (1, copied), (10, logical)]
    games = [make_game("hard", seed) for seed in range(len(cases))]
    ids = [
        play(make_player(), game, speed, moves(game)).pk
        for game, (speed, moves) in zip(games, cases, strict=True)
    ]
    migration = import_module("ratings.migrations.0002_fair_play")
    migration.list_earlier_solves(apps, SimpleNamespace(connection=connection))
    jobs.resume_abandoned()
    assert dict(Outlier.objects.values_list("solve", "reason")) == {
        ids[1]: "order",
        ids[3]: "speed",
    }
    assert Attempt.objects.counted().count() == len(cases)
    assert not jobs.Job.objects.exists()


def test_in_simulation_few_honest_solves_are_held_and_most_copies_are():
    levels = LEVELS_JUDGED_BY_ORDER
    games = {level: [generate(level, f"fair:{n}") for n in range(7)] for level in levels}
    outcome = simulate(games, solves_a_game=100, seed="test")
    assert len(outcome.cpu_seconds) > 50
    assert outcome.share_held(*levels) <= 0.005
    for way in WAYS_TO_COPY:
        assert outcome.share_held(*[(level, way) for level in levels]) >= 0.9

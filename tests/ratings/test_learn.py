import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.sanctions import review_solve
from ratings import record
from ratings.models import GameEstimate, Outlier, Rating
from ratings.store import expected_by_level, expected_for_game
from services.adoption import adopt_guest
from services.deletion import delete_player
from solves.models import ModerationStatus
from solves.play.finish import give_up
from tests.factories import complete, make_game, make_guest, make_player, solve, start
from tests.parallel import at_once

pytestmark = pytest.mark.django_db


def estimate(game):
    return GameEstimate.objects.get(game=game)


def rated(*times):
    player = make_player()
    for seed, seconds in enumerate(times):
        solve(player, seconds, make_game(seed=seed))
    return Rating.objects.get(player=player)


def test_a_game_moves_from_its_score_towards_its_times():
    game = make_game()
    before = expected_for_game(None, game)
    solve(make_player(), 600, game)
    first = estimate(game)
    solve(make_player(), 600, game)
    second = estimate(game)
    assert before < first.typical_ms < second.typical_ms < 600_000
    assert second.log_sd < first.log_sd
    assert expected_for_game(None, game) == second.typical_ms


def test_a_faster_player_has_more_points_and_is_expected_sooner():
    fast, slow = rated(100, 100), rated(600, 600)
    assert fast.points > 1500 > slow.points
    for level, average in expected_by_level(None, "classic").items():
        assert expected_by_level(fast.player, "classic")[level] < average
        assert expected_by_level(slow.player, "classic")[level] > average


def test_the_table_puts_steady_play_above_one_lucky_game():
    steady, lucky = rated(*[130] * 12), rated(50)
    assert lucky.points > steady.points
    assert steady.table_points > lucky.table_points


def test_expected_times_take_at_most_five_queries(django_assert_max_num_queries):
    player, game = make_player(), make_game()
    with django_assert_max_num_queries(5):
        expected_for_game(player, game)
        times = list(expected_by_level(player, "classic").values())
    assert times[:2] == [240_000, 420_000]
    assert times == sorted(times)


def test_a_finish_spends_five_queries_on_ratings():
    attempt = start(make_player(), make_game())
    with CaptureQueriesContext(connection) as queries:
        complete(attempt)
    assert sum("ratings_" in query["sql"] for query in queries) <= 5


def test_an_unranked_solve_teaches_nothing():
    player, game = make_player(), make_game()
    give_up(player, start(player, game).pk)
    solve(player, 60, game)
    assert not GameEstimate.objects.exists()
    assert not Rating.objects.exists()


def test_a_game_left_open_overnight_counts_no_more_than_a_very_slow_one():
    overnight, slow = make_game(seed=1), make_game(seed=2)
    rises = []
    for game, seconds in ((overnight, 14 * 3600), (slow, 3600)):
        before = expected_for_game(None, game)
        solve(make_player(), seconds, game)
        rises.append(estimate(game).typical_ms / before)
    assert rises == pytest.approx([1.49, 1.49], abs=0.01)


def test_a_time_far_below_the_rating_is_listed_but_not_held():
    player = rated(*[300] * 6).player
    solve(player, 220, make_game(seed=6))
    suspect = solve(player, 30, make_game(seed=7))
    outlier = Outlier.objects.get()
    assert outlier.solve == suspect
    assert outlier.solve.counts
    assert 200_000 < outlier.expected_ms < 350_000


def test_a_fast_newcomer_is_no_outlier():
    rated(20)
    assert not Outlier.objects.exists()


def test_a_rejection_and_its_undoing_are_followed():
    game = make_game()
    solve(make_player(), 300, game)
    honest = estimate(game).typical_ms
    suspect = solve(make_player(), 40, game)
    review_solve(suspect, ModerationStatus.REJECTED)
    assert estimate(game).solves == 1
    assert estimate(game).typical_ms == pytest.approx(honest, rel=0.02)
    assert Rating.objects.get(player=suspect.player).solves == 0
    review_solve(suspect, ModerationStatus.NONE)
    assert estimate(game).solves == 2
    assert estimate(game).typical_ms < 0.9 * honest
    assert Rating.objects.get(player=suspect.player).points > 1500


def test_a_held_solve_counts_once_it_is_approved(settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    held = solve(make_player(), 5, make_game())
    assert not GameEstimate.objects.exists()
    review_solve(held, ModerationStatus.APPROVED)
    assert estimate(held.game).solves == Rating.objects.get().solves == 1


def test_a_guests_solves_move_to_the_account_and_a_shared_game_counts_once():
    guest, player, shared = make_guest(), make_player(), make_game(seed=1)
    solve(guest, 200, shared)
    solve(guest, 200, make_game(seed=2))
    solve(player, 100, shared)
    adopt_guest(guest, player)
    assert list(Rating.objects.values_list("player", "solves")) == [(player.pk, 2)]
    assert estimate(shared).solves == 1


@pytest.mark.parametrize("many", [1, record.MANY_SOLVES])
def test_a_deleted_accounts_solves_leave_the_games(
    many, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(record, "MANY_SOLVES", many)
    game, leaver = make_game(), make_player()
    solve(make_player(), 300, game)
    solve(leaver, 60, game)
    with django_capture_on_commit_callbacks(execute=True):
        delete_player(leaver)
    assert estimate(game).solves == Rating.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_parallel_finishes_of_one_game_all_count():
    game = make_game()
    attempts = [start(make_player(), game) for _ in range(8)]
    at_once(lambda: complete(attempts.pop()))
    assert estimate(game).solves == 8

import pytest

from solves.play.finish import give_up
from tests.factories import make_game, make_guest, make_player, solve

pytestmark = pytest.mark.django_db


def test_a_solve_is_compared_with_earlier_ones_and_with_the_others(client, api, player, game):
    for seconds in (50, 100, 200, 400):
        solve(make_player(), seconds, game)
    solve(make_guest(), 10, game)
    for seconds in (80, 120, 300):
        solve(player, seconds, make_game(seed=seconds))
    mine = solve(player, 100, game)
    solve(player, 20, make_game(seed="later"))
    summary = api.get(f"/api/v1/attempts/{mine.pk}/summary/").json()
    assert summary["own"] == {"count": 3, "slower": 2, "best_ms": 80_000, "median_ms": 120_000}
    assert summary["others"] == {"count": 4, "slower": 2, "best_ms": 50_000, "median_ms": 150_000}
    assert (summary["game_rank"], summary["level_rank"]) == (3, None)
    client.force_login(player.user)
    page = client.get(f"/result/{mine.pk}/").text
    assert "Faster than 2 of your 3 earlier games" in page
    assert "Faster than 2 of the 4 others" in page


def test_a_first_solve_has_nothing_to_compare_with(client, player):
    client.force_login(player.user)
    page = client.get(f"/result/{solve(player).pk}/").text
    assert "Personal best" in page
    assert "How it compares" not in page


def test_a_summary_needs_ones_own_finished_attempt(api, api_as, player, attempt):
    url = f"/api/v1/attempts/{attempt.pk}/summary/"
    assert api.get(url).json()["code"] == "attempt_open"
    give_up(player, attempt.pk)
    summary = api.get(url).json()
    assert (summary["own"], summary["others"], summary["game_rank"]) == (None, None, None)
    assert api_as(make_player()).get(url).status_code == 404

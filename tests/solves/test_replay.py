import pytest

from services.finish import finish
from solves.models import Attempt
from solves.moves import NewBatch
from solves.play.finish import give_up
from solves.replay import fill_counts
from tests.factories import make_player, solve, start, winning_moves


def solve_with_times(player, game, times, total):
    attempt = start(player, game)
    moves = [
        move | {"t": t}
        for move, t in zip(winning_moves(game.puzzle, game.answer), times, strict=True)
    ]
    Attempt.objects.filter(pk=attempt.pk).update(completed_ms=total)
    return finish(player, attempt.pk, game.answer, NewBatch(0, "a", moves))


def test_the_longest_stall_comes_with_a_step_that_was_available(api, player, game):
    times = [1000 * n + (90_000 if n > 10 else 0) for n in range(1, 45)]
    attempt = solve_with_times(player, game, times, 135_000)
    stall = api.get(f"/api/v1/attempts/{attempt.pk}/replay/").json()["stall"]
    assert (stall["from_ms"], stall["to_ms"], stall["board"].count("0")) == (10_000, 101_000, 34)
    change = stall["hint"]["changes"][0]
    assert (stall["board"][change["cell"]], game.answer[change["cell"]]) == (
        "0",
        str(change["digit"]),
    )


def test_a_clients_times_never_go_back_or_pass_the_end(player, game):
    attempt = solve_with_times(player, game, [5000, 10, *[10**12] * 42], 60_000)
    assert fill_counts(attempt)[:4] == [(0, 0), (5000, 1), (5000, 2), (60_000, 3)]


@pytest.mark.parametrize("url", ["/replay/{}/", "/api/v1/attempts/{}/replay/"])
def test_anothers_replay_opens_only_after_finishing_or_giving_up(client, player, game, url):
    other = make_player()
    url = url.format(solve(other, game=game).pk)
    assert client.get(url).status_code == 403
    client.force_login(player.user)
    attempt = start(player, game)
    assert client.get(url).status_code == 403
    give_up(player, attempt.pk)
    assert client.get(url).status_code == 200
    other.private = True
    other.save()
    assert client.get(url).status_code == 404


def test_an_open_attempt_has_no_replay_and_an_empty_one_does(client, player, attempt):
    client.force_login(player.user)
    assert client.get(f"/replay/{attempt.pk}/").status_code == 404
    give_up(player, attempt.pk)
    assert client.get(f"/replay/{attempt.pk}/").status_code == 200


def test_the_page_calls_no_moment_between_two_digits_a_stall(client, player, game):
    client.force_login(player.user)
    attempt = solve_with_times(player, game, [500 * n for n in range(1, 45)], 22_000)
    page = client.get(f"/replay/{attempt.pk}/")
    assert page.status_code == 200
    assert "The longest time stuck" not in page.text

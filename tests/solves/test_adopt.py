import pytest

from accounts.guests import adopt_guest
from leaderboards.keys import game_key
from leaderboards.standings import standings
from solves.models import Attempt
from tests.factories import make_guest, solve, start


@pytest.mark.parametrize("guest_first", [True, False])
def test_of_two_starts_of_one_game_the_later_is_unranked(player, game, guest_first):
    guest = make_guest()
    first, second = (guest, player) if guest_first else (player, guest)
    solve(first, 200, game)
    later = solve(second, 100, game)
    adopt_guest(guest, player)
    later.refresh_from_db()
    assert (later.player, later.unranked_reason) == (player, "seen")
    assert [place.elapsed_ms for place in standings(game_key(game.pk), None).places] == [200_000]


def test_open_games_of_both_are_kept(player, game):
    guest = make_guest()
    start(guest), start(player)
    adopt_guest(guest, player)
    assert Attempt.objects.open().filter(player=player).count() == 2

import pytest

from solves.models import Attempt, Source, Unranked
from solves.statistics import figures_of
from tests import factories


def offline(player, elapsed_ms):
    solve = factories.solve(player, 60, factories.make_game(seed=elapsed_ms))
    Attempt.objects.filter(pk=solve.pk).update(
        source=Source.OFFLINE, unranked_reason=Unranked.OFFLINE, clock_ms=elapsed_ms
    )


@pytest.mark.parametrize("absurd_ms", [1, 300 * 86_400_000])
def test_an_absurd_offline_time_is_not_in_the_typical_time(player, absurd_ms):
    offline(player, 200_000)
    offline(player, absurd_ms)
    easy, *_harder = figures_of(player, "classic", player)
    assert easy.median_ms == 200_000


def test_a_row_of_the_history_says_once_that_it_was_played_offline(client, player):
    offline(player, 200_000)
    rows = client.get("/u/Ada/").text.split('class="rows history"')[1]
    assert rows.lower().count("played offline") == 1

import re

import pytest

from accounts.models import Player
from tests.factories import make_game, make_player, solve, start


@pytest.fixture
def game(db):
    """Solved by someone else, so that it shows on lists."""
    game = make_game(seed="a-secret-seed")
    solve(make_player("Bo"))
    return game


def everything_shown(client, game, *more):
    pages = ["/", "/leaderboards/", "/u/Bo/", f"/g/{game.code}/"]
    calls = [f"games/{game.code}/", f"games/{game.code}/leaderboard/", "leaderboards/easy/"]
    urls = [*pages, *(f"/api/v1/{call}" for call in calls), *more]
    replies = [client.get(url, follow=True) for url in urls]
    assert {reply.status_code for reply in replies} == {200}
    text = "".join(reply.text for reply in replies)
    # A grid drawn as a table is as good as its digits.
    return text + re.sub(r"<[^>]*>|\s", "", text)


def test_a_visitor_gets_no_digits_and_does_not_become_a_guest(client, game):
    shown = everything_shown(client, game)
    secrets = [game.seed, game.answer, game.puzzle, game.puzzle.replace("0", "")]
    assert [secret for secret in secrets if secret in shown] == []
    assert not Player.objects.filter(user=None).exists()


def test_a_player_gets_the_answer_only_once_it_is_over(client, player, game):
    client.force_login(player.user)
    attempt = start(player, game)
    own = [f"/play/{attempt.pk}/", f"/result/{attempt.pk}/", "/me/", "/api/v1/me/"]
    own += ["/api/v1/attempts/", f"/api/v1/attempts/{attempt.pk}/"]
    shown = everything_shown(client, game, *own)
    assert (game.puzzle in shown, game.answer in shown, game.seed in shown) == (True, False, False)
    client.post(f"/api/v1/attempts/{attempt.pk}/give-up/", content_type="application/json")
    shown = everything_shown(client, game, *own)
    assert (game.answer in shown, game.seed in shown) == (True, False)

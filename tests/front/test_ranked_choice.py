"""Before a game starts, its page says whether it can be ranked and lets a relaxed player choose."""

import re

import pytest

from solves.challenges import challenge_of
from solves.models import Attempt
from tests.factories import make_game, make_player, solve

pytestmark = pytest.mark.django_db

CHOICE = "Play this one ranked"


@pytest.fixture
def relaxed(client, player):
    player.preferences = {"relaxed": True}
    player.save()
    client.force_login(player.user)
    return client


def test_the_link_of_a_stock_game_says_that_it_is_never_ranked(relaxed, game):
    page = relaxed.get(make_game(seed="stock", status="offline").get_absolute_url()).text
    assert "it is never ranked" in page
    assert "Be the first" not in page
    assert CHOICE not in page
    assert "never ranked" not in relaxed.get(game.get_absolute_url()).text


def test_a_relaxed_player_can_take_up_a_challenge_ranked(relaxed, player, game):
    challenge = challenge_of(solve(make_player("Sender"), 200, game))
    page = relaxed.get(challenge.get_absolute_url()).text
    form_id = re.search(r'name="ranked"[^>]* form="(.*?)"', page)[1]
    form = re.search(rf'<form id="{form_id}".*?</form>', page, re.DOTALL)[0]
    assert challenge.token in form
    relaxed.post("/start/", {"challenge": challenge.token, "ranked": "1"})
    assert Attempt.objects.get(player=player).ranked


def test_a_game_that_was_seen_offers_no_ranked_go(relaxed, player, game):
    assert CHOICE in relaxed.get(game.get_absolute_url()).text
    solve(player, 200, game)
    assert CHOICE not in relaxed.get(game.get_absolute_url()).text


def test_the_daily_page_asks_before_the_buttons_that_start_a_game(relaxed):
    page = relaxed.get("/daily/").text
    assert page.index(CHOICE) < page.index('name="daily"')

"""The menu's new game, and what a practice game says of itself."""

import re

import pytest

from solves.models import Attempt
from tests.factories import solve, start

pytestmark = pytest.mark.django_db


def open_board(client, **wish):
    """Starts a game, and gives its address and its form for another one."""
    url = client.post("/start/", wish).url
    token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', client.get(url).text)[1]
    return url, {"csrfmiddlewaretoken": token, "level": "easy"}


def test_another_game_is_new_and_ranked_and_the_first_stays_open(client):
    first, form = open_board(client, level="easy")
    second = client.post("/start/another/", form).url
    assert len({attempt.game_id for attempt in Attempt.objects.open()}) == 2
    assert not Attempt.objects.exclude(unranked_reason="").exists()
    home = client.get("/").text
    assert first != second
    assert f'href="{first}"' in home
    assert f'href="{second}"' in home


def test_a_page_that_asks_twice_gets_one_game(client):
    _, form = open_board(client, level="easy")
    assert len({client.post("/start/another/", form).url for _ in range(2)}) == 1
    assert Attempt.objects.count() == 2


def test_new_game_on_a_result_is_new_though_one_of_its_level_is_open(client, player):
    client.force_login(player.user)
    solved = solve(player)
    left = start(player)
    page = client.get(solved.get_absolute_url()).text
    action = re.search(r'formaction="([^"]+)"[^>]*>New game<', page)[1]
    assert client.post(action, {"level": "easy"}).url != left.get_absolute_url()
    assert Attempt.objects.resumable().count() == 2


def test_an_unknown_level_starts_nothing(client):
    assert client.post("/start/another/", {"level": "silly"}).status_code in {400, 404}
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(("name", "label"), [("x_wing", "X-Wing"), ("swordfish", "Swordfish")])
def test_a_practice_game_names_its_technique_and_links_to_its_lesson(client, name, label):
    url, _ = open_board(client, practice=name)
    page = client.get(url).text
    assert f"Practice: {label}" in page
    assert f'href="/learn/{name}/"' in page


def test_a_dealt_game_does_not_give_its_hardest_technique_away(client):
    url, _ = open_board(client, level="easy")
    assert "Practice:" not in client.get(url).text

"""Every field that takes a game's code reads it alike."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.membership import create_club
from games.lookup import read_code
from games.models import Daily
from tests.factories import make_player, solve

LONG_LINK = "https://sudoku.a-school-with-a-long-name.example.org/g/{}/?c=0123456789abcdef0123"


@pytest.mark.parametrize(
    "text",
    [
        " abcde23456\n",
        "ABCDE 23456",
        "abcde-23456",
        "ａｂｃｄｅ２３４５６",
        "“abcde\u200b23456”.",
        "abcde23456%20",
        "HTTPS://EXAMPLE.ORG/G/ABCDE23456",
        "Try this: example.org/g/abcde23456/#top, it is hard",
        "https://example.org/own/abcde23456/",
        "https://example.org/print/?game=abcde23456",
        "https://example.org/api/v1/games/abcde23456/leaderboard/",
        LONG_LINK.format("abcde23456"),
    ],
)
def test_a_code_is_read_however_it_was_copied(text):
    assert read_code(text) == "abcde23456"


@pytest.mark.parametrize("text", ["", " ", "abc\0", "数独", "\ud800", "%00"])
def test_other_text_holds_no_code(text):
    assert read_code(text) == ""


def test_every_field_finds_the_game(curator_client, api, player, game):
    text = f" {LONG_LINK.format(game.code.upper())} "
    tomorrow = timezone.localdate() + timedelta(days=1)
    curator_client.post("/admin/games/daily/add/", {"game": text, "date": tomorrow})
    Daily.objects.filter(game=game).update(date=timezone.localdate())
    solved = solve(make_player(), game=game)
    for url, row in [("games/game/?", game), ("solves/attempt/?queue=all&", solved)]:
        page = curator_client.get(f"/admin/{url}q={game.code[:5].upper()}+{game.code[5:]}")
        assert list(page.context["cl"].result_list) == [row]
    club = create_club(player, "Synthetic club").club
    for path, field in [("attempts", "game"), ("attempts", "own"), ("print", "game")]:
        assert game.code in api.post(f"/api/v1/{path}/", {field: text}, format="json").text
    api.put(f"/api/v1/clubs/{club.code}/pin/", {"game": text}, format="json")
    club.refresh_from_db()
    assert club.pinned == game

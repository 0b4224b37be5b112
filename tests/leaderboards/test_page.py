"""Rows and tabs are cached, so each test asks twice, with one thing changed."""

import re
from datetime import timedelta
from html import unescape

from django.utils import timezone

from accounts.players import GUEST_KEY
from tests.factories import make_game, make_guest, make_player, solve
from tests.reading import read


def page(client, query="", language="en"):
    reply = client.get(f"/leaderboards/{query}", headers={"Accept-Language": language})
    assert reply.status_code == 200
    return reply.content.decode()


def own_row(text):
    (row,) = re.findall(r'<tr class="mine".*?</tr>', text)
    return row


def test_each_visitor_has_their_own_row_marked(client, player, game):
    rivals = [player, make_player("Bo")]
    for one in rivals:
        solve(one)
    for one in rivals:
        client.force_login(one.user)
        assert f"<bdi>{one.user.username}</bdi>" in own_row(page(client))


def test_a_row_follows_a_new_name_and_a_new_rank(client, player, game):
    solve(player, seconds=60)
    client.force_login(player.user)
    assert "rank-1" in own_row(page(client))
    player.user.username = "Grace"
    player.user.save()
    assert "Grace" in own_row(page(client))
    solve(make_player(), seconds=30)
    assert "rank-2" in own_row(page(client))


def test_rows_tabs_header_and_footer_follow_the_language(client, game):
    guest = make_guest()
    solve(guest)
    session = client.session
    session[GUEST_KEY] = guest.pk
    session.save()
    english, chinese = page(client), page(client, language="zh-hans")
    for word in (">You<", ">All time<", "Progress<", ">How to play<"):
        assert word in english
        assert word not in chinese


def test_the_choice_of_a_level_keeps_the_period_and_the_day(client, game):
    earlier = timezone.localdate() - timedelta(days=7)
    for query, link in {
        "": "?level=hard&period=all",
        "?period=week": "?level=hard&period=week",
        f"?period=week&date={earlier}": f"?level=hard&period=week&date={earlier}",
        "daily/": "daily/?level=hard",
    }.items():
        assert f'href="/leaderboards/{link}"' in unescape(page(client, query))


def filters(player, query=""):
    return [one.text for one in read(player, f"/leaderboards/{query}").all("summary")]


def test_the_page_opens_on_what_the_player_plays_unless_the_address_says_otherwise(player):
    assert filters(player) == ["Classic", "Easy", "All time"]
    for seed in ("a", "b"):
        solve(player, 300, make_game("medium", seed=seed, variant="6x6"))
    solve(player, 300, level="hard")
    assert filters(player) == ["6×6", "Medium", "All time"]
    assert filters(player, "?variant=classic") == ["Classic", "Hard", "All time"]
    assert filters(player, "?variant=jigsaw") == ["Jigsaw", "Easy", "All time"]
    assert filters(player, "?level=expert") == ["Classic", "Expert", "All time"]
    assert filters(player, "daily/") == ["Classic", "Hard", "Daily puzzle"]
    assert filters(None) == ["Classic", "Easy", "All time"]

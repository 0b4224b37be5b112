"""Each rank and table says what is true, and each of their links leads somewhere."""

from datetime import timedelta
from urllib.parse import urljoin

import pytest
from django.utils import timezone

from accounts.models import Player, User
from core.paging import PAGE_SIZE
from games.stock import move_games
from ratings.models import Rating
from solves.challenges import challenge_of, take_up
from solves.play.help import take_hint
from solves.play.save import pause, resume
from tests.factories import complete, make_game, make_guest, make_player, solve, start
from tests.reading import client_of, read

pytestmark = pytest.mark.django_db


def ranks(page):
    return [row[0] for row in page.rows if len(row) <= 3]  # A grid's rows are longer.


def test_an_unranked_solve_shows_no_rank(api, player, game):
    solve(player, 100)
    again = solve(player, 50, game)
    helped = start(player, make_game(seed="helped"))
    take_hint(player, helped.pk)
    for unranked in (again, complete(helped)):
        figures = read(player, unranked.get_absolute_url()).figures
        assert not [name for name in figures if name.startswith("Rank")]
        summary = api.get(f"/api/v1/attempts/{unranked.pk}/summary/").json()
        assert (summary["game_rank"], summary["level_rank"]) == (None, None)


def test_the_result_and_the_history_name_both_a_pause_and_a_hint(player, attempt):
    pause(player, attempt.pk), resume(player, attempt.pk)
    take_hint(player, attempt.pk)
    for url in (complete(attempt).get_absolute_url(), "/me/"):
        assert "You paused the game. You used help." in read(player, url).text


def test_a_level_rank_that_another_solve_holds_names_that_solve(api, player):
    best, slower = solve(player, 100), solve(player, 200)
    assert read(player, best.get_absolute_url()).figures["Rank at this level"] == "1"
    figures = read(player, slower.get_absolute_url()).figures
    assert figures["Rank of your 1:40 at this level"] == "1"
    assert "Rank at this level" not in figures
    assert api.get(f"/api/v1/attempts/{slower.pk}/summary/").json()["level_rank_ms"] == 100_000


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_leader_who_is_not_listed_makes_no_second_first_place(player, game, is_guest):
    leader = make_guest() if is_guest else make_player("Hidden")
    Player.objects.filter(pk=leader.pk).update(off_leaderboards=not is_guest)
    solve(player, 200)
    result = solve(leader, 100).get_absolute_url()
    Rating.objects.filter(player=leader).update(table_points=3000)
    for url in (result, game.get_absolute_url(), "/leaderboards/", "/leaderboards/ratings/"):
        page = read(leader, url)
        assert ranks(page) == ["–", "1"]
        assert "Your rank would be 1." in page.text
    assert "we show where you would stand" in read(leader, result).text
    assert client_of(leader).get("/api/v1/leaderboards/easy/").json()["me_listed"] is False


def test_ones_own_row_stands_in_order_on_every_page(player, game):
    solve(player, 30)
    others = [solve(make_player(), 100 + step).player for step in range(PAGE_SIZE + 4)]
    for step, one in enumerate([player, *others]):
        Rating.objects.filter(player=one).update(table_points=2000 - step)
    second_page = ["26", "27", "28", "29", "30"]
    assert ranks(read(player, "/leaderboards/ratings/?page=2")) == ["1", "⋯", *second_page]
    assert ranks(read(others[23], "/leaderboards/ratings/?page=2")) == ["25", *second_page]
    assert ranks(read(others[24], "/leaderboards/ratings/"))[-2:] == ["25", "26"]
    assert ranks(read(others[-1], "/leaderboards/ratings/"))[-3:] == ["25", "⋯", "30"]
    assert ranks(read(player, "/leaderboards/?page=2")) == ["1", "2", "3", "⋯", *second_page]
    assert read(player, game.get_absolute_url()).links("Next") == ["?page=2#times"]


def test_no_link_in_a_table_or_a_history_is_refused(player, game):
    mine = solve(player, 100)
    challenge = challenge_of(mine)
    private, closed, public = (make_player(name) for name in ("Private", "Closed", "Public"))
    raced = {one: complete(take_up(one, challenge)[0], 200) for one in (private, closed, public)}
    for one in (private, closed, public):
        solve(one, 300)
    Player.objects.filter(pk=private.pk).update(private=True)
    User.objects.filter(player=closed).update(is_active=False)
    tables = [
        challenge.get_absolute_url(),
        "/leaderboards/",
        "/leaderboards/ratings/",
        "/u/Public/",
    ]
    offered = {}
    for viewer in (player, private, None):
        pages = {url: read(viewer, url) for url in tables}
        links = {urljoin(url, link) for url, page in pages.items() for link in page.links()}
        offered[viewer] = {link for link in links if link.startswith(("/replay/", "/u/", "/g/"))}
        client = client_of(viewer)
        assert [link for link in offered[viewer] if client.get(link).status_code != 200] == []
    assert {"/u/Public/", f"/replay/{raced[public].pk}/"} <= offered[player]
    assert {"/u/Private/", f"/replay/{raced[private].pk}/"} <= offered[private]
    assert f"/replay/{raced[private].pk}/" not in read(player, mine.get_absolute_url()).links()


def test_a_guest_is_promised_only_the_place_that_signing_up_gives(game):
    guest = make_guest()
    from_link = read(guest, solve(guest, 100, game).get_absolute_url()).text
    assert "Sign up to be listed among the times on this game." in from_link
    assert "Your time is listed with this puzzle only." in from_link
    assert "your place on the leaderboards" not in from_link
    dealt = read(guest, solve(guest, 100).get_absolute_url()).text
    assert "Sign up to take your place on the leaderboards." in dealt


def test_an_empty_table_invites_only_those_who_can_still_be_first(player, attempt):
    take_hint(player, attempt.pk)
    link = complete(attempt).game.get_absolute_url()
    yesterday = timezone.localdate() - timedelta(days=1)
    for url in (link, attempt.get_absolute_url(), f"/leaderboards/?period=day&date={yesterday}"):
        assert "No ranked times." in read(player, url).text
    for url in (link, "/leaderboards/?period=day"):
        assert "Be the first." in read(None, url).text


def test_paging_the_history_stays_at_the_history(player, game):
    for _go in range(PAGE_SIZE + 1):
        solve(player, 60, game)
    assert read(player, "/u/Ada/?level=easy").links("Next") == ["?level=easy&page=2#history"]
    assert read(player, "/u/Ada/?page=2").links("Previous") == ["?page=1#history"]


def test_a_game_that_was_moved_meanwhile_says_that_it_changed_level(player, attempt):
    move_games([attempt.game_id], "hard", curated=True)
    page = read(player, complete(attempt).get_absolute_url()).text
    assert ("moved to another level" in page, "main leaderboards" in page) == (True, False)

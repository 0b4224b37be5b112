import json
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from clubs import posts
from clubs.assignments import assign
from clubs.managing import pin
from clubs.membership import create_club, join, leave
from clubs.models import Post, Reaction
from game_collections.editing import create_collection
from game_collections.playing import onward_from, record_play
from tests import factories
from tests.clock import at
from tests.reading import client_of, read


def test_a_puzzle_is_posted_once_a_day_within_the_limit(api, api_as, url, bob, game, monkeypatch):
    monkeypatch.setattr(posts, "MAX_POSTS_A_DAY", 1)
    link, other = f"http://testserver/g/{game.code}/", factories.make_game(seed="other")
    assert api_as(bob.player).post(url + "puzzles/", {"game": link}).status_code == 201
    again = api.post(url + "puzzles/", {"game": game.code})
    assert (again.status_code, again.json()["puzzles"][0]["posted_by"]) == (200, "Bob")
    assert api.post(url + "puzzles/", {"game": other.code}).json()["code"] == "too_many_posts"
    with at(timezone.now() + timedelta(days=1)):
        assert posts.post_game(bob, other)


def test_a_wrong_link_comes_back_with_its_cause(client, page):
    reply = client.post(page + "post/", {"game": "nosuchgame"})
    assert 'value="nosuchgame"' in reply.text
    assert "no game with this code" in reply.text


def test_a_named_puzzle_is_posted_or_pinned_by_its_link(api, api_as, url, page, owner, bob, game):
    other = factories.make_game(seed="other")
    pack = create_collection(bob.player, {"title": "Two"}, [game, other]).get_absolute_url()
    named = create_collection(bob.player, {"title": "Saturday’s"}, [game]).get_absolute_url()
    assert "has 2 puzzles" in api.post(url + "puzzles/", {"game": pack}).json()["detail"]
    assert api.put(url + "pin/", {"game": named}).json()["pinned"]["game"] == game.code
    assert api.post(url + "puzzles/", {"game": named}).status_code == 201
    # Only the poster's own name for it is shown, and only if they post its link.
    assert "Saturday’s" not in read(owner.player, page).text
    posts.take_down(owner, game.code)
    plain = api_as(bob.player).post(url + "puzzles/", {"game": game.code})
    assert plain.json()["puzzles"][0]["title"] == ""
    api_as(bob.player).post(url + "puzzles/", {"game": named})
    assert "Saturday’s Easy · The club’s puzzle · Posted by Bob" in read(owner.player, page).text
    assert "Saturday’s" in read(owner.player, "/").text


def test_a_stale_page_does_not_undo_a_later_pick(client, page, owner, game):
    later = factories.make_game(seed="later")
    pin(owner, later)
    assert "It stays." in client.post(page + "unpin/", {"game": game.code}, follow=True).text
    assert owner.club.assignments.get().game == later
    for _tap in range(2):
        assert "is undone." in client.post(page + "unpin/", {"game": later.code}, follow=True).text
    assert not owner.club.assignments.exists()


def test_a_result_leads_on_through_the_clubs_copy_once_the_owner_has_left(owner, bob, game):
    original = create_collection(owner.player, {"title": "Ours"}, [game])
    assign(owner, original)
    attempt = factories.start(bob.player, game)
    record_play(attempt, original.code)
    leave(owner)
    assert onward_from(attempt).collection.owner == bob.player


def test_the_poster_or_the_owner_takes_a_post_down(api, api_as, url, bob, add_member, game):
    address = f"{url}puzzles/{game.code}/"
    for remover in (api, api_as(bob.player)):
        posts.post_game(bob, game)
        assert api_as(add_member().player).delete(address).json()["code"] == "not_your_post"
        assert [remover.delete(address).status_code for _twice in range(2)] == [204, 204]
        assert not Post.objects.exists()


def test_a_games_pages_offer_to_post_it_until_it_is_posted(owner, game):
    solve = factories.solve(owner.player, 60, game)
    pages = [solve.get_absolute_url(), game.get_absolute_url(), f"/own/{game.code}/"]
    assert all("Post to Family" in read(owner.player, page).text for page in pages)
    posts.post_game(owner, game)
    assert all("See it in Family" in read(owner.player, page).text for page in pages)


def test_a_reaction_is_set_changed_and_cleared_within_its_club(api, url, owner, bob, game):
    address = f"{url}reactions/{factories.solve(bob.player, 60, game).pk}/"
    elsewhere = create_club(owner.player, "Office").club
    join(bob.player, elsewhere.invitation)

    def shown(club=owner.club):
        today = api.get(f"/api/v1/clubs/{club.code}/today/").json()
        return today["puzzles"][0]["times"][0]["reactions"]

    for kind in ("wow", "wow", "fast"):
        assert api.put(address, {"kind": kind}).status_code == 204
    assert (shown(), shown(elsewhere)) == ([{"kind": "fast", "name": "Ada"}], [])
    assert [api.delete(address).status_code for _twice in range(2)] == [204, 204]
    assert shown() == []


def test_only_another_members_solve_takes_a_known_reaction(client, page, owner, bob, game):
    theirs = factories.solve(bob.player, 60, game)
    assert client.post(f"{page}reactions/{theirs.pk}/", {"kind": "boo"}).status_code == 400
    unfit = [
        factories.solve(owner.player, 60, game),
        factories.solve(factories.make_player(), 60, game),
        factories.solve(bob.player, 10, game),
    ]
    leave(bob)
    for pk in [theirs.pk, *(one.pk for one in unfit), 10**30]:
        assert client.post(f"{page}reactions/{pk}/", {"kind": "wow"}).status_code == 404
    assert not Reaction.objects.exists()


def test_posts_and_reactions_are_in_the_download(api, owner, bob, game):
    solve, club = factories.solve(bob.player, 60, game), owner.club.code
    posts.post_game(owner, game)
    posts.react(owner, solve.pk, "love")
    data = json.loads(api.get("/api/v1/me/export/").getvalue())
    assert data["club_posts"] == [
        {"club": club, "game": game.code, "day": str(timezone.localdate()), "title": None}
    ]
    assert data["club_reactions"] == [{"club": club, "attempt": solve.pk, "kind": "love"}]


def test_home_shows_who_has_played_and_what_is_waiting(owner, bob, add_member):
    posted, pinned, assigned = (factories.make_game(seed=name, variant="4x4") for name in "abc")
    add_member("Idle")
    factories.solve(bob.player, 60, posted)
    posts.post_game(bob, posted)
    pin(owner, pinned)
    assign(owner, create_collection(owner.player, {"title": "Sundays"}, [assigned]))
    waiting = ["Posted by Bob", "The club’s puzzle", "Sundays"]
    home = read(owner.player, "/").text
    assert all(words in home for words in ["Played today: Bob", *waiting])
    assert "Idle" not in home
    for game in (posted, pinned, assigned):
        factories.solve(owner.player, 60, game)
    assert not any(words in read(owner.player, "/").text for words in waiting)


def test_home_and_a_result_take_no_more_queries_for_more_clubs(player, game):
    client, counts = client_of(player), []
    pages = ["/", factories.solve(player, 60, game).get_absolute_url()]
    for name in ("Family", "Office", "Choir"):
        owner = create_club(player, name)
        friend = join(factories.make_player(), owner.club.invitation)
        posts.react(owner, factories.solve(friend.player, 83, game).pk, "wow")
        posts.post_game(friend, game)
        assert all(name in client.get(page).text for page in pages)
        with CaptureQueriesContext(connection) as queries:
            for page in pages:
                client.get(page)
        counts.append(sum("clubs_" in query["sql"] for query in queries))
    assert counts[-1] <= counts[0] <= 10

"""A collection's link: playing through it, what its owner sees, and whose it is."""

import json
from io import BytesIO

import pytest
from PIL import Image

from curation.sanctions import set_banned
from game_collections.editing import create_collection, edit
from game_collections.models import Collection, Item, Play
from services.adoption import adopt_guest
from services.deletion import delete_player
from solves.models import Attempt, Seen
from solves.pictures import titled_picture
from solves.play.finish import give_up
from tests import factories
from tests.reading import client_of, read


def begin(player, collection, game):
    client_of(player).post("/start/", {"game": game.code, "collection": collection.code})
    return Attempt.objects.filter(player=player).latest("pk")


def test_the_link_shows_its_words_and_a_preview_but_no_digits(client, pack, games):
    page = client.get(pack.get_absolute_url())
    assert '<meta property="og:title" content="Sunday papers">' in page.text
    assert 'content="noindex"' in page.text
    assert not any(game.puzzle in page.text for game in games)
    assert not Seen.objects.exists()
    picture = client.get(page.context["invitation"].picture_path)
    assert Image.open(BytesIO(picture.content)).size == (1200, 630)


@pytest.mark.parametrize("title", ["W" * 60, "数独" * 30, "🙂", "سودوكو", "a " * 29 + "b"])
def test_any_title_has_a_picture(client, player, games, title):
    collection = create_collection(player, {"title": title, "author": title}, games)
    assert client.get(f"{collection.get_absolute_url()}picture.png").status_code == 200


def test_an_emoji_leaves_the_rest_of_the_title_in_the_picture():
    first, second, third = (
        titled_picture("https://example.org/", title, [], "") for title in ("Hi 🎂", "Hi", "🎂")
    )
    assert first == second != third


def test_words_stay_text(client, player, games):
    words = dict.fromkeys(("title", "author", "note"), '"><i>x</i>')
    collection = create_collection(player, words, games[:1])
    url = collection.get_absolute_url()
    friends = factories.complete(begin(player, collection, games[0])).get_absolute_url()
    pages = [url, f"{url}edit/", f"{url}add/", f"{url}delete/", "/me/puzzles/", friends]
    for path in (*pages, f"/own/{games[0].code}/", f"/print/?collection={collection.code}"):
        text = client_of(player).get(path).text
        assert "&lt;i&gt;x" in text, path
        assert "<i>" not in text, path


def test_each_finish_leads_to_the_next_game_that_is_left(pack, games):
    friend, url = factories.make_player(), pack.get_absolute_url()
    assert read(friend, url).form_data("Start") == {"game": games[0].code}
    second = factories.complete(begin(friend, pack, games[1]))
    assert second.ranked
    result = read(friend, second.get_absolute_url())
    assert result.form_data("Next puzzle: 3 of 3") == {"game": games[2].code}
    third = begin(friend, pack, games[2])
    assert read(friend, url).form_data("Resume") == {"game": games[2].code}
    give_up(friend, third.pk)
    assert read(friend, f"/result/{third.pk}/").form_data("Next puzzle: 1 of 3")
    first = factories.complete(begin(friend, pack, games[0]))
    assert read(friend, first.get_absolute_url()).links("That was the last one. See them all") == [
        url
    ]
    assert "You have solved 2 of 3." in read(friend, url).text


def test_only_the_owner_sees_who_solved_what_and_only_of_those_who_came_by_the_link(
    api, player, pack, games
):
    bo, cy, url = factories.make_player("Bo"), factories.make_guest(), pack.get_absolute_url()
    factories.complete(begin(bo, pack, games[0]), 75)
    factories.complete(begin(bo, pack, games[0]), 20)  # A second go.
    begin(cy, pack, games[0])
    begin(cy, pack, games[0])
    factories.solve(factories.make_player("Stranger"), game=games[0])
    begin(player, pack, games[0])
    text = read(player, url).text
    assert "2 started · 1 solved" in text
    assert "Bo 1. Solved 1:15 Guest 1. Playing" in text
    assert "Stranger" not in text
    assert not {"Bo", "started"} & set(read(cy, url).text.split())
    first = api.get(f"/api/v1/collections/{pack.code}/").json()["games"][0]
    assert (first["started"], first["solved"], first["status"]) == (2, 1, "playing")
    set_banned(bo, banned=True)
    assert "Bo" not in read(player, url).text.split()


def test_a_stale_page_still_starts_a_game_that_has_left_the_collection(player, pack, games):
    edit(player, pack, {}, remove=games[0].code)
    assert begin(factories.make_player(), pack, games[0]).is_open
    assert not Play.objects.exists()


def test_a_banned_owners_link_is_gone_until_the_ban_is_lifted(client, player, pack):
    for banned, status in ((True, 404), (False, 200)):
        set_banned(player, banned=banned)
        assert client.get(pack.get_absolute_url()).status_code == status


def test_a_guests_collections_and_brought_puzzles_follow_them(api, player, games):
    guest = factories.make_guest()
    factories.start(player, games[0])
    client_of(guest).post("/own/", {"puzzle": games[0].puzzle})
    made = create_collection(guest, {"title": "Mine"}, games)
    adopt_guest(guest, player)
    links = read(player, "/me/puzzles/").links()
    assert {made.get_absolute_url(), f"/own/{games[0].code}/"} <= set(links)


def test_they_are_in_the_download_and_go_with_their_owner(api, client, player, pack, games):
    friend = factories.make_player()
    others = create_collection(friend, {"title": "Theirs"}, games)
    own, solve = begin(player, others, games[0]), factories.complete(begin(friend, pack, games[1]))
    data = json.loads(api.get("/api/v1/me/export/").getvalue())
    assert [(one["title"], one["games"]) for one in data["collections"]] == [
        ("Sunday papers", [game.code for game in games])
    ]
    assert data["collection_plays"] == [
        {"collection": others.code, "attempt": own.pk, "anonymous": False}
    ]
    delete_player(player)
    assert client.get(pack.get_absolute_url()).status_code == 404
    assert (Collection.objects.get(), Item.objects.count()) == (others, 3)
    assert (Attempt.objects.get(), Play.objects.count()) == (solve, 0)


def test_a_long_list_costs_no_more_queries(player, pack, games, django_assert_max_num_queries):
    for _friend in range(4):
        friend = factories.make_player()
        for game in games:
            begin(friend, pack, game)
    browser = client_of(player)
    with django_assert_max_num_queries(13):
        browser.get(pack.get_absolute_url())

"""Making, filling, editing and deleting a collection."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player, RefusedWord
from curation.scheduling import CannotSchedule, schedule
from game_collections.models import MAX_GAMES, Collection, Item
from games.engine.generator import generate
from games.models import Daily, Game
from solves.models import Attempt
from tests import factories
from tests.reading import client_of, read
from tests.staged_contest import stage

URL, NEW = "/api/v1/collections/", "/collections/new/"


def codes(games):
    return [game.code for game in games]


def test_the_api_makes_reads_replaces_and_deletes_one(api, api_as, games):
    made = api.post(URL, {"title": " Sunday  papers ", "games": codes(games) * 2})
    assert made.status_code == 201
    code = made.json()["code"]
    seen = api_as(factories.make_player()).get(f"{URL}{code}/").json()
    assert (seen["title"], seen["is_owner"]) == ("Sunday papers", False)
    assert seen["url"].endswith(f"/collections/{code}/")
    assert [(one["code"], one["started"]) for one in seen["games"]] == [
        (game.code, None) for game in games
    ]
    changed = api.put(f"{URL}{code}/", {"title": "Two", "games": codes(games)[:0:-1]}).json()
    assert [one["code"] for one in changed["games"]] == codes(games)[:0:-1]
    assert [(one["title"], one["size"]) for one in api.get(URL).json()["results"]] == [("Two", 2)]
    assert api.delete(f"{URL}{code}/").status_code == 204
    assert api.get(f"{URL}{code}/").json()["code"] == "unknown_collection"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"title": " "}, "blank"),
        ({"title": "\u200b"}, "visible"),
        ({"title": "x" * 61}, "60"),
        ({"author": "a\u202eb"}, "invisible"),
        ({"title": "W.o.m.b.a.t"}, "does not allow"),
        ({"note": "A long walk. " * 30 + "Then a wombat."}, "does not allow"),
        ({"note": "ﷺ" * 490 + " wom bat"}, "does not allow"),
        ({"games": []}, "at least 1"),
        ({"games": ["abc"] * (MAX_GAMES + 1)}, "180"),
        ({"games": ["abc"]}, "no game with this code"),
    ],
)
def test_bad_input_is_named_and_makes_nothing(client, games, change, cause):
    RefusedWord.objects.create(word="wombat")
    client.cookies["csrftoken"] = "a" * 32
    body = {"title": "Fine", "games": codes(games)} | change
    reply = client.post(URL, body, content_type="application/json")
    assert cause in reply.json()["detail"]
    assert not Collection.objects.exists()
    assert not Player.objects.exists()


def test_it_cannot_hold_a_future_daily_or_a_contests_game(api, player, pack, curator):
    secret = factories.make_game(seed="tomorrow", status="reserved")
    tomorrow = timezone.localdate() + timedelta(days=1)
    Daily.objects.create(date=tomorrow, level_id="easy", game=secret)
    for game in (secret, stage(player, factories.make_player()).game):
        assert api.post(URL, {"title": "Soon", "games": [game.code]}).status_code == 404
    with pytest.raises(CannotSchedule, match="in a collection"):
        schedule(curator.user, pack.games()[0].pk, tomorrow + timedelta(days=1))


def test_a_visitor_asks_for_five_new_games_and_can_play_them_ranked(db):
    visitor = Client()
    page = visitor.post(NEW, {"title": "Five", "count": 5, "kind": "6x6:easy"}, follow=True)
    collection = Collection.objects.get()
    games = collection.games()
    assert page.redirect_chain == [(collection.get_absolute_url(), 302)]
    assert [(one.variant, one.level_id, one.status) for one in games] == [
        ("6x6", "easy", "unlisted")
    ] * 5
    assert factories.start(collection.owner, games[0]).ranked


def test_links_codes_puzzles_and_history_go_in_together_and_in_order(owner, player, games):
    played, ticked = factories.solve(player, game=games[2]), factories.make_game(seed="ticked")
    typed = generate("easy", "typed").puzzle
    lines = [f"See http://testserver/g/{games[1].code}/", typed, games[0].code]
    lines.append(f"http://testserver/result/{played.pk}/")
    owner.post(NEW, {"title": "Mixed", "pasted": "\r\n".join(lines), "game": ticked.code})
    brought = Game.objects.get(puzzle=typed)
    assert Collection.objects.get().games() == [ticked, games[1], brought, games[0], games[2]]
    assert not factories.start(player, brought).ranked


def test_going_on_to_a_photo_keeps_what_was_filled_in(owner, game):
    assert owner.post(NEW, {"title": "Mine", "bring": ""}).url == "/own/?title=Mine"
    url = owner.post(NEW, {"title": "Mine", "game": game.code, "bring": ""}).url
    assert url == f"/own/?collection={Collection.objects.get().code}"


@pytest.mark.parametrize(
    "text",
    [
        "http://testserver/g/{0}/, http://192.168.1.5:8000/g/{1}/?c=abc and /own/{2}/",
        "{0},\n{upper}; {2}",
        "My pack\nhttps://sudoku.example.org/collections/{pack}/",
    ],
)
def test_every_link_and_code_is_taken_however_they_are_set_out(owner, pack, games, text):
    pasted = text.format(*codes(games), upper=games[1].code.upper(), pack=pack.code)
    owner.post(NEW, {"title": "Copy", "pasted": pasted})
    assert Collection.objects.get(title="Copy").games() == games


def test_a_bad_line_is_named_and_all_that_was_typed_comes_back(owner, game):
    pasted = f"{game.code}\n{'1' * 2 + '0' * 79}"
    reply = owner.post(NEW, {"title": "Mine", "pasted": pasted})
    assert reply.status_code == 400
    assert "Line 2: The digit 1 is in row 1 twice." in reply.text
    assert pasted in reply.text
    assert 'value="Mine"' in reply.text
    assert not Collection.objects.exists()


def test_pasting_a_game_in_play_gives_nothing_away(owner, attempt):
    reply = owner.post(NEW, {"title": "Mine", "pasted": attempt.game.puzzle})
    assert "counts as help" in reply.text
    assert not Collection.objects.exists()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "Say how many"),
        ({"count": 31}, "30"),
        ({"pasted": "http://testserver/g/abc"}, "no game with this code"),
        ({"pasted": "hello"}, "No puzzle was found"),
        ({"pasted": "abcdefghjk\n" * (MAX_GAMES + 1)}, "at most 180"),
    ],
)
def test_adding_nothing_or_too_much_is_refused(owner, pack, games, fields, cause):
    assert cause in owner.post(f"{pack.get_absolute_url()}add/", fields).text
    assert pack.games() == games


def test_a_full_collection_takes_no_more(owner, pack, monkeypatch):
    monkeypatch.setattr("game_collections.editing.MAX_GAMES", 3)
    for fields in ({"count": 1}, {"game": factories.make_game(seed="more").code}):
        assert "would make 4" in owner.post(f"{pack.get_absolute_url()}add/", fields).text
    assert Item.objects.count() == 3


def test_a_stale_page_changes_only_what_was_changed_on_it(owner, pack, games):
    url = f"{pack.get_absolute_url()}edit/"
    shown = {"title": pack.title, "author": pack.author}
    page = shown | {f"initial-{name}": value for name, value in shown.items()}
    owner.post(url, page | {"title": "Renamed", "remove": games[0].code})
    owner.post(url, page | {"note": "One\r\n\r\nTwo", "remove": games[0].code})
    owner.post(url, page | {"move_up": games[2].code})
    pack.refresh_from_db()
    assert pack.words == {"title": "Renamed", "author": "Aunt May", "note": "One\n\nTwo"}
    assert pack.games() == [games[2], games[1]]
    owner.post(url, page | {"remove": games[1].code})
    assert "at least one" in owner.post(url, page | {"remove": games[2].code}).text
    assert pack.games() == [games[2]]


def test_deleting_it_deletes_nobodys_solves(owner, pack, games):
    friend = factories.make_player()
    client_of(friend).post("/start/", {"game": games[0].code, "collection": pack.code})
    solve = factories.complete(Attempt.objects.get())
    owner.post(f"{pack.get_absolute_url()}delete/")
    assert not Collection.objects.exists()
    assert read(friend, solve.get_absolute_url()).form_data("New game")


def test_an_entered_puzzle_gets_its_title_and_is_found_again(owner, player):
    page = owner.post("/own/", {"puzzle": generate("easy", "named").puzzle}).url
    assert 'value="&lt;Tulips&gt;"' in owner.get(f"{page}?title=<Tulips>").text
    assert owner.post(page, {"title": ""}).status_code == 400
    link = owner.post(page, {"title": "<Tulips>", "author": "Ada"}).url
    assert read(None, link).text.startswith("<Tulips> By Ada · Easy Sudoku")
    assert {page, link} <= set(read(player, "/me/puzzles/").links())


def test_a_worksheet_is_kept_and_can_be_printed_again_with_keys(owner, player):
    wish = {"variant": "4x4", "level": "easy", "count": 2, "pages": 2}
    first = owner.post("/print/", wish, follow=True).context["pages"]
    kept = Collection.objects.get(owner=player, title="Worksheet: 4×4 · Easy")
    assert owner.get(f"/print/?collection={kept.code}").status_code == 200
    again = {"collection": kept.code, "count": 2, "answers": "on"}
    *puzzles, keys = owner.post("/print/", again, follow=True).context["pages"]
    assert puzzles == first
    assert [one.game for one in keys.figures] == kept.games()


def test_printing_a_collection_marks_its_games_as_seen(api_as, pack, games):
    teacher = factories.make_player()
    reply = api_as(teacher).post("/api/v1/print/", {"collection": pack.code, "count": 4}).json()
    assert [one["puzzle"] for one in reply["games"]] == [game.puzzle for game in games]
    assert client_of(teacher).get(reply["url"]).status_code == 200
    assert not factories.start(teacher, games[1]).ranked
    assert "6×6: Each row, column and box holds 1 to 6." in read(teacher, reply["url"]).text

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory
from django.utils import timezone
from drf_spectacular.generators import SchemaGenerator

from clubs.membership import create_club
from core import limits
from core.addresses import network_of
from core.local_limits import CLASSIC_GAMES
from core.models import Counter
from core.refusals import TooManyRequests
from games.models import Game
from tests.clock import at
from tests.factories import make_player
from tests.parallel import at_once


@pytest.fixture(autouse=True)
def _one_window():
    with at(timezone.now()):
        yield


def use_up(limit, who):
    limit.count(who, limit.most)


@pytest.mark.django_db(transaction=True)
def test_parallel_requests_cannot_slip_past_a_limit():
    def passes():
        try:
            limits.Limit("test", 3).count("someone")
        except TooManyRequests:
            return False
        return True

    assert sum(at_once(passes, 12)) == 3


def test_starting_is_limited_for_one_player_until_the_window_ends(api, api_as, player, game):
    use_up(limits.STARTS, player.pk)
    refused = api.post("/api/v1/attempts/", {"level": "easy"})
    assert (refused.status_code, refused.json()["code"]) == (429, "too_many_requests")
    assert api.post("/api/v1/print/", {"game": game.code}).status_code == 429
    assert api_as(make_player()).post("/api/v1/attempts/", {"level": "easy"}).status_code == 201
    with at(timezone.now() + timedelta(seconds=int(refused["Retry-After"]))):
        assert api.post("/api/v1/attempts/", {"level": "easy"}).status_code == 201
        assert (limits.clear_expired(), Counter.objects.count()) == (2, 1)


@pytest.mark.parametrize("call", ["hint", "check"])
def test_refused_help_leaves_the_game_ranked(api, player, attempt, call):
    use_up(limits.HELP, player.pk)
    assert api.post(f"/api/v1/attempts/{attempt.pk}/{call}/").status_code == 429
    assert api.get(f"/api/v1/attempts/{attempt.pk}/").json()["ranked"]


def test_imports_and_own_puzzles_are_limited(curator_client, curator, game):
    use_up(limits.IMPORTS, curator.pk), use_up(limits.OWN_PUZZLES, "127.0.0.1")
    upload = {"file": SimpleUploadedFile("a.txt", game.puzzle.encode())}
    assert curator_client.post("/admin/curation/importjob/add/", upload).status_code == 429
    assert curator_client.post("/own/", {"puzzle": game.puzzle}).status_code == 429


def test_a_fresh_game_for_a_club_counts_as_a_start(api, client, player, game):
    code = create_club(player, "Home").club.code
    limits.STARTS.count(player.pk, limits.STARTS.most - 1)
    pins = [api.put(f"/api/v1/clubs/{code}/pin/", {"level": "easy"}) for _ in range(2)]
    assert [pin.status_code for pin in pins] == [200, 429]
    client.force_login(player.user)
    assert client.post(f"/clubs/{code}/pin/", {"level": "easy"}).status_code == 429
    assert Game.objects.count() == 2
    assert api.put(f"/api/v1/clubs/{code}/pin/", {"game": game.code}).status_code == 200


@pytest.mark.parametrize("wish", [{"daily": "easy"}, {"practice": "pointing"}, {"level": "hard"}])
def test_a_refused_start_makes_no_game(api, player, wish):
    use_up(limits.STARTS, player.pk)
    assert api.post("/api/v1/attempts/", wish).status_code == 429
    assert not Game.objects.exists()


def test_only_a_picture_that_must_be_drawn_counts(client, game):
    limits.PICTURES.count("127.0.0.1", limits.PICTURES.most - 1)
    languages = ["en", "en", "zh-hans", "en"]
    pictures = [client.get(f"/g/{game.code}/picture.png?lang={one}") for one in languages]
    assert [picture.status_code for picture in pictures] == [200, 200, 429, 200]


def test_the_classic_route_is_limited_for_an_address_until_the_window_ends(db):
    client = Client(REMOTE_ADDR="192.0.2.7")
    CLASSIC_GAMES.count("192.0.2.7", CLASSIC_GAMES.most - 1)
    last, refused = (client.get("/sudoku.py?level=0") for _ in range(2))
    assert (last.status_code, refused.status_code) == (200, 429)
    assert Client().get("/sudoku.py?level=0").status_code == 200
    with at(timezone.now() + timedelta(seconds=int(refused["Retry-After"]))):
        assert client.get("/sudoku.py?level=0").status_code == 200


def test_downloads_of_own_data_share_one_limit(api, client, player):
    limits.EXPORTS.count(player.pk, limits.EXPORTS.most - 1)
    client.force_login(player.user)
    assert client.get("/me/solves.csv").status_code == 200
    assert client.get("/me/data.json").status_code == 429
    assert api.get("/api/v1/me/export/solves/").status_code == 429


def test_the_schema_is_worked_out_once_whatever_the_query(client, db, monkeypatch):
    schema = client.get("/api/v1/schema/").json()
    monkeypatch.delattr(SchemaGenerator, "get_schema")
    for query in ("", "?lang=nonsense", "?lang=en-gb&version=7"):
        assert client.get(f"/api/v1/schema/{query}").json() == schema


def test_a_class_behind_one_address_plays_but_a_flood_of_guests_stops(game):
    assert {Client().post("/start/", {"level": "easy"}).status_code for _ in range(40)} == {302}
    limits.NEW_GUESTS.count("127.0.0.1", limits.NEW_GUESTS.most - 40)
    assert Client().post("/start/", {"level": "easy"}).status_code == 429


@pytest.mark.parametrize(
    ("proxies", "forwarded", "network"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2", "192.0.2.1"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "nonsense", "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_are_believed(settings, proxies, forwarded, network):
    settings.SUDOKU_PROXIES = proxies
    assert network_of(RequestFactory().get("/", HTTP_X_FORWARDED_FOR=forwarded)) == network

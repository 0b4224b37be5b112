import pytest

from tests.factories import make_game, make_player, solve, start

pytestmark = pytest.mark.django_db


def test_home_shows_the_games_in_progress(client):
    play = client.post("/start/", {"level": "medium"}).url
    assert f'href="{play}"' in client.get("/").text


def test_a_link_resumes_an_open_attempt(client, player, game):
    client.force_login(player.user)
    attempt = start(player, game)
    assert client.get(f"/g/{game.code}/").url == f"/play/{attempt.pk}/"


def test_a_link_then_shows_the_result_and_offers_an_unranked_go(client, player, game):
    client.force_login(player.user)
    solve(player, 252, game)
    page = client.get(f"/g/{game.code}/").text
    assert "4:12" in page
    assert "Start again, unranked" in page


def test_a_reserved_game_has_no_link(client):
    assert client.get(f"/g/{make_game(status='reserved').code}/").status_code == 404


def test_sharing_from_loopback_says_how_to_open_the_site(client, game, settings):
    assert "--host" in client.get(f"/g/{game.code}/", HTTP_HOST="127.0.0.1:8000").text
    settings.SUDOKU_PUBLIC_URL = "https://sudoku.example"
    page = client.get(f"/g/{game.code}/", HTTP_HOST="127.0.0.1:8000").text
    assert f"https://sudoku.example/g/{game.code}/" in page
    assert "--host" not in page


def test_a_profile_shows_best_and_median_and_keeps_its_name_as_text(client):
    player = make_player("<i>Bo</i>")
    for seconds in (61, 122, 400):
        solve(player, seconds)
    page = client.get("/u/<i>Bo</i>/").text
    assert '1:01</td><td class="number">2:02' in page
    assert "<i>" not in page


@pytest.mark.parametrize("url", ["/u/%00/", "/g/%00/", f"/play/{10**30}/", "/nothing/"])
def test_an_unknown_address_is_not_found(client, player, url):
    client.force_login(player.user)
    assert client.get(url).status_code == 404


def test_the_browser_chooses_the_language_and_the_switch_overrides_it(client):
    chinese = {"Accept-Language": "zh-CN,zh;q=0.9"}
    assert "排行榜" in client.get("/", headers=chinese).text
    client.post("/language/", {"language": "en", "next": "/"})
    assert "Leaderboards" in client.get("/", headers=chinese).text


def test_the_schema_and_its_docs_are_served(client):
    assert "/api/v1/attempts/{id}/finish/" in client.get("/api/v1/schema/").json()["paths"]
    assert "swagger-ui" in client.get("/api/docs/").text


def test_the_manifest_names_icons_that_are_served(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {client.get(icon["src"])["Content-Type"] for icon in icons} == {"image/png"}

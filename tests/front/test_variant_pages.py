"""Choosing a variant, and its links, challenges and pinned games."""

import re

import pytest

from clubs.membership import create_club, join
from games.models import Variant
from games.variants import RULES
from solves.challenges import challenge_of
from solves.models import Seen
from solves.pictures import kept_picture
from tests.factories import make_game, make_player, solve, start


def test_a_variants_page_has_its_rule_and_levels_and_no_guessed_time(client, db):
    assert 'href="/variants/6x6/"' in client.get("/").text
    page = client.get("/variants/6x6/").text
    assert str(RULES[Variant.SIX]) in page
    assert re.findall(r'name="level" value="(\w+)"', page) == ["easy", "medium", "hard"]
    assert "for you" not in page


def test_classics_page_is_home_and_an_unknown_variant_has_none(client, db):
    assert client.get("/variants/classic/").url == "/"
    assert client.get("/variants/samurai/").status_code == 404


def test_a_game_in_progress_is_named_and_continues_only_in_its_variant(client, player):
    start(player, variant="4x4")
    client.force_login(player.user)
    assert "4×4 · Easy" in client.get("/").text
    urls = ("/", "/variants/4x4/", "/variants/6x6/")
    assert ["Continue your game" in client.get(url).text for url in urls] == [False, True, False]


@pytest.mark.parametrize("variant", [Variant.JIGSAW, Variant.KILLER])
def test_a_link_names_the_variant_and_looks_the_same_for_any_of_its_games(client, db, variant):
    pages = []
    for seed in ("one", "other"):
        game = make_game(seed=seed, variant=variant.value)
        page = client.get(game.get_absolute_url()).text
        pages.append(re.sub(rf'{game.code}|value="\w{{64}}"', "", page))
    page, other = pages
    assert page.splitlines() == other.splitlines()
    assert f"<h1>Easy {variant.label} Sudoku</h1>" in page
    assert f'property="og:description" content="{RULES[variant]}' in page
    assert "for you" not in page


def test_a_challenge_names_its_variant(client, player):
    challenge = challenge_of(solve(player, 75, variant="6x6"))
    page = client.get(challenge.get_absolute_url()).text
    assert "Easy 6×6 in 1:15. Can you beat it?" in page
    assert str(RULES[Variant.SIX]) in page


def test_a_picture_differs_by_variant():
    def picture(variant):
        shown = ("http://testserver/g/abc/", "easy", "", "en")
        return kept_picture(*shown, unranked=False, variant=variant)

    assert picture("4x4") != picture("killer")


def test_a_club_pins_a_variant_unseen_and_a_member_can_print_it(client, api, player):
    club = create_club(player, "Class 3").club
    pin = f"/api/v1/clubs/{club.code}/pin/"
    pinned = api.put(pin, {"variant": "6x6", "level": "hard"}).json()["pinned"]
    assert (pinned["variant"], pinned["level"]) == ("6x6", "hard")
    assert not Seen.objects.exists()
    client.force_login(join(make_player(), club.invitation).player.user)
    page = client.get(club.get_absolute_url()).text
    assert "Hard 6×6 Sudoku" in page
    assert f'href="/print/?game={pinned["game"]}"' in page
    refused = api.put(pin, {"variant": "6x6", "level": "master"}).json()
    assert "easy, medium, hard" in refused["detail"]


def test_the_pin_page_offers_a_variants_own_levels(client, player):
    club = create_club(player, "Class 3").club
    client.force_login(player.user)
    url = f"{club.get_absolute_url()}pin/?variant=4x4"
    assert re.findall(r'name="level" value="(\w+)"', client.get(url).text) == ["easy"]
    client.post(url, {"variant": "4x4", "level": "easy"})
    club.refresh_from_db()
    assert club.pinned.variant == "4x4"


def test_how_to_play_tells_the_rule_of_each_variant(client, db):
    page = client.get("/how-to-play/").text
    for variant in ("4x4", "6x6", "diagonal", "jigsaw", "killer"):
        assert str(RULES[variant]) in page
        assert f'href="/variants/{variant}/"' in page

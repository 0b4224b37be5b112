"""Worksheets: many pages, any variant, and answer keys."""

import pytest
from django.db import connection
from django.test import Client

from core.limits import CPU_MS
from game_collections import printing
from games.models import Game, Variant
from games.variants import RULES
from solves.models import Seen
from tests.budgets import spent
from tests.factories import make_game, solve, start

SMALL = {"variant": "4x4", "level": "easy"}


@pytest.mark.slow
def test_thirty_full_pages_are_all_new_games_and_leave_room_to_play(api, player):
    solved = solve(player, variant="4x4").game.code
    printed = api.post("/api/v1/print/", SMALL | {"count": 6, "pages": 30}).json()["games"]
    assert len({game["code"] for game in printed} - {solved}) == 180
    assert {(game["size"], game["answer"]) for game in printed} == {(4, None)}
    assert Seen.objects.filter(player=player, with_answer=False).count() == 181
    assert api.post("/api/v1/print/", SMALL | {"count": 6, "pages": 30}).status_code == 200
    assert api.post("/api/v1/attempts/", SMALL).status_code == 201


@pytest.mark.django_db(transaction=True)
def test_games_for_paper_are_made_outside_any_transaction(api, monkeypatch):
    generate, in_transaction = printing.generate_game, []

    def watched(*wish):
        in_transaction.append(connection.in_atomic_block)
        return generate(*wish)

    monkeypatch.setattr(printing, "generate_game", watched)
    api.post("/api/v1/print/", SMALL | {"count": 2})
    assert in_transaction == [False, False]


def test_a_printed_killer_comes_with_its_cages_and_its_answer(api):
    game = make_game(variant="killer")
    reply = api.post("/api/v1/print/", {"game": game.code, "answers": True}).json()
    assert reply["games"][0]["answer"] == game.answer
    assert len(reply["games"][0]["cages"]) == len(game.geometry.cages)
    assert reply["url"].endswith(f"/print/sheet/?games={game.code}&answers=1")


@pytest.mark.parametrize(("answers", "reason"), [({"answers": "on"}, "help"), ({}, "")])
def test_only_printing_the_answer_unranks_an_open_attempt(client, player, game, answers, reason):
    attempt = start(player, game)
    client.force_login(player.user)
    client.post("/print/", {"game": game.code, **answers})
    attempt.refresh_from_db()
    assert attempt.unranked_reason == reason


def test_a_start_after_printing_the_answer_is_a_second_go(api, player, game):
    api.post("/api/v1/print/", {"game": game.code})
    api.post("/api/v1/print/", {"game": game.code, "answers": True})
    api.post("/api/v1/print/", {"game": game.code})
    assert start(player, game).second_go


def test_a_second_tab_gets_no_answers_by_changing_the_address(client, player, game):
    attempt = start(player, game)
    client.force_login(player.user)
    second_tab = Client()
    second_tab.force_login(player.user)
    url = client.post("/print/", {"game": game.code}).url
    assert "Answers" not in second_tab.get(url).text
    assert second_tab.get(f"{url}&answers=1").status_code == 403
    url = second_tab.post("/print/", {"game": game.code, "answers": "on"}).url
    assert "Answers" in client.get(url).text
    attempt.refresh_from_db()
    assert not attempt.ranked


def test_keys_are_added_to_the_same_sheet(client, player):
    client.force_login(player.user)
    url = client.post("/print/", SMALL | {"count": 2, "pages": 2, "title": "3 & 4"}).url
    attempt = start(player, Game.objects.first())
    without = client.get(url)
    assert "Add the answers" in without.text
    for _twice in range(2):
        with_keys = client.post(url, follow=True)
        *puzzles, keys = with_keys.context["pages"]
        assert (puzzles, with_keys.context["title"]) == (without.context["pages"], "3 & 4")
        assert [one.game for one in keys.figures] == [
            one.game for page in puzzles for one in page.figures
        ]
    assert "Add the answers" not in with_keys.text
    attempt.refresh_from_db()
    assert attempt.helped
    assert Game.objects.count() == Seen.objects.filter(with_answer=True).count() == 4


def test_nobody_adds_keys_to_a_sheet_of_games_that_they_have_not_seen(client, player, game):
    url = Client().post("/print/", {"game": game.code}).url
    client.force_login(player.user)
    assert client.post(url).status_code == 403
    assert not Seen.objects.filter(with_answer=True).exists()


@pytest.mark.parametrize("variant", Variant.values)
def test_every_page_tells_the_whole_rule(client, db, variant):
    game = make_game(variant=variant)
    page = client.post("/print/", {"game": game.code}, follow=True).text
    assert page.count("Each row, column and") == 1
    assert str(RULES[variant]) in page


def test_a_sheet_that_no_new_games_can_fill_is_refused(api, monkeypatch):
    only = printing.generate_game("easy", "4x4")
    monkeypatch.setattr(printing, "generate_game", lambda *kind: only)
    assert api.post("/api/v1/print/", SMALL | {"count": 2}).json()["code"] == "impossible_rules"


def test_a_title_stays_text_on_every_page(client, db):
    url = client.post("/print/", SMALL | {"pages": 3, "title": "<b>3&4</b>"}).url
    assert client.get(url).text.count("<bdi>&lt;b&gt;3&amp;4&lt;/b&gt;</bdi>") == 3


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        (SMALL | {"pages": 31}, "30"),
        (SMALL | {"pages": 0}, "pages"),
        (SMALL | {"level": "master"}, "Its levels are: easy."),
        (SMALL | {"variant": "samurai"}, "variant"),
        (SMALL | {"title": "x" * 61}, "60"),
        (SMALL | {"answers": "no"}, "true or false"),
        ({"game": "abc", "pages": 2}, "go with a level"),
    ],
)
def test_a_senseless_worksheet_is_refused_with_its_cause(api, wish, cause):
    reply = api.post("/api/v1/print/", wish)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert not Game.objects.exists()


@pytest.mark.parametrize(("pages", "status"), [(31, 400), (3, 429)])
def test_a_refused_form_keeps_what_was_typed(client, db, pages, status):
    with spent(CPU_MS):
        reply = client.post("/print/", SMALL | {"pages": pages, "title": "Class 3"})
    assert reply.status_code == status
    assert 'value="Class 3"' in reply.text
    assert not Game.objects.exists()


@pytest.mark.parametrize("rest", [",{code}" * 30 + "&count=1", "&count=3", "&title=" + "x" * 61])
def test_a_sheets_address_keeps_to_the_limits(client, game, rest):
    url = client.post("/print/", {"game": game.code}).url
    assert client.get(url + rest.format(code=game.code)).status_code == 400

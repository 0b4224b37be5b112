from random import seed

import pytest
from django.db import transaction

from accounts.models import Player
from core.limits import CPU_MS
from games.models import Game
from solves.models import Attempt
from solves.play import start as starting
from solves.play.finish import give_up
from tests.factories import make_game, make_player, set_rules, solve, start
from tests.parallel import at_once


def test_an_empty_site_makes_a_game_on_the_spot(api):
    reply = api.post("/api/v1/attempts/", {"level": "medium"})
    assert reply.status_code == 201
    game = Game.objects.get()
    assert (game.level_id, game.puzzle, len(game.seed)) == ("medium", reply.json()["puzzle"], 32)


def test_a_level_resumes_its_open_game(api, attempt):
    reply = api.post("/api/v1/attempts/", {"level": "easy"})
    assert (reply.status_code, reply.json()["id"]) == (200, attempt.pk)


def test_no_game_is_dealt_twice_to_a_player(player):
    for number in range(3):
        make_game(seed=number)
    dealt = {give_up(player, start(player).pk).game_id for _ in range(6)}
    assert len(dealt) == 6


def dealt_to_strangers(count):
    """Each is dealt from the site as it is now."""
    seed(1)
    games = []
    for _ in range(count):
        with transaction.atomic():
            games.append(start(Player.objects.create()).game_id)
            transaction.set_rollback(True)
    return games


@pytest.mark.parametrize("stock", [0, 3])
def test_a_game_that_a_guest_gave_up_is_seldom_the_next_deal(transactional_db, stock):
    for number in range(stock):
        make_game(seed=number)
    guest = Player.objects.create()
    shown = give_up(guest, start(guest).pk).game_id
    assert 1 <= dealt_to_strangers(150).count(shown) <= 9


def test_nor_is_it_the_spare_game_when_none_can_be_made(transactional_db, monkeypatch):
    monkeypatch.setattr(starting, "try_turn", lambda: False)
    guest = Player.objects.create()
    shown = give_up(guest, start(guest).pk).game_id
    assert dealt_to_strangers(20).count(shown) <= 3


def test_a_class_that_starts_at_once_shares_the_game_that_is_made(transactional_db, monkeypatch):
    monkeypatch.setattr(starting, "try_turn", lambda: False)
    assert len({start(Player.objects.create()).game_id for _ in range(8)}) == 1


def test_dealing_gathers_starts_on_a_few_of_many_games(transactional_db, monkeypatch):
    monkeypatch.setattr(starting, "LOTS", 5)
    for number in range(30):
        make_game(seed=number)
    assert len({start(Player.objects.create()).game_id for _ in range(30)}) <= 7


@pytest.fixture
def one_lot(monkeypatch):
    monkeypatch.setattr(starting, "LOTS", 1)


@pytest.fixture
def judged(django_capture_on_commit_callbacks, db, one_lot):
    games = set()
    for _ in range(5):
        with django_capture_on_commit_callbacks(execute=True):
            games.add(solve(make_player()).game)
    [game] = games
    return game


def test_dealing_gathers_five_solves_on_a_game_and_then_moves_on(judged):
    assert start(make_player()).game != judged


def test_dealing_moves_on_from_a_game_that_nobody_finishes(transactional_db, one_lot):
    games = [start(make_player()).game_id for _ in range(16)]
    assert (len(set(games[:15])), len(set(games))) == (1, 2)


def test_a_game_that_was_started_by_its_link_holds_a_lot(transactional_db, one_lot):
    last = max((make_game(seed=number) for number in range(12)), key=lambda game: game.code)
    start(make_player(), last)
    assert start(make_player()).game == last


def test_a_level_with_games_enough_deals_its_judged_ones(judged, player, monkeypatch):
    monkeypatch.setattr(starting, "GAMES_TO_JUDGE_A_LEVEL", 1)
    assert start(player).game == judged


def test_a_judged_game_is_dealt_rather_than_a_refusal(judged, api):
    set_rules("easy", blanks=70)
    assert api.post("/api/v1/attempts/", {"level": "easy"}).json()["game"] == judged.code


def test_a_judged_game_is_dealt_to_someone_whose_budget_is_spent(judged, api):
    CPU_MS.spend("127.0.0.1", 10**9)
    assert api.post("/api/v1/attempts/", {"level": "easy"}).json()["game"] == judged.code


@pytest.mark.parametrize("status", ["unlisted", "reserved", "retired"])
def test_only_published_games_are_dealt(player, status):
    hidden = make_game(status=status)
    assert start(player).game != hidden


def test_a_second_go_is_unranked(player, game):
    solve(player, game=game)
    assert start(player, game).unranked_reason == "seen"


def test_rules_that_nothing_meets_get_a_clear_error(api):
    set_rules("easy", blanks=70)
    assert api.post("/api/v1/attempts/", {"level": "easy"}).json()["code"] == "impossible_rules"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"level": "evil"}, 400, "level"),
        ({"level": ["easy"]}, 400, "level"),
        ({"game": "nothing"}, 404, "no game"),
        ({"game": "a\0"}, 400, "game"),
        ({"game": 5}, 400, "game"),
        ({}, 400, "exactly one"),
        ([], 400, "object"),
    ],
)
def test_a_bad_start_names_the_cause(api, body, status, cause):
    reply = api.post("/api/v1/attempts/", body)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


@pytest.mark.django_db(transaction=True)
def test_parallel_starts_make_one_attempt(player):
    assert len({one.pk for one in at_once(lambda: start(player))}) == 1
    assert Attempt.objects.count() == 1

import json
from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from clubs import managing
from clubs.membership import create_club
from core.refusals import Invalid
from curation.changes import PUBLISH, RESTORE, RETIRE
from curation.scheduling import CannotSchedule, schedule
from games import stock as pool
from games.models import Game, LevelName
from leaderboards.models import BestTime
from services.adoption import adopt_guest
from solves import offline
from solves.models import Attempt, Ticket
from tests import factories
from tests.parallel import at_once

STOCK, GAMES, ATTEMPTS = "/api/v1/stock/", "/api/v1/offline-games/", "/api/v1/attempts/"


def post(api, url, body):
    return api.post(url, body, format="json")


def top_up(api, *games):
    return post(api, STOCK, {"held": [game["ticket"] for game in games]}).json()


def codes(games):
    return {game["game"] for game in games}


@pytest.fixture
def only_easy(monkeypatch):
    monkeypatch.setattr(offline, "kinds_to_stock", lambda _player: [("easy", "classic")])


def issue(player, **kind):
    game = factories.make_game(seed="offline", status=Game.Status.OFFLINE, **kind)
    issued_at = timezone.now() - timedelta(days=9)
    return Ticket.objects.create(player=player, game=game, issued_at=issued_at)


@pytest.fixture
def ticket(player):
    return issue(player)


def played(ticket, /, **changed):
    return {
        "ticket": ticket.token,
        "key": "first",
        "status": "solved",
        "board": ticket.game.answer,
        "moves": factories.winning_moves(ticket.game.puzzle, ticket.game.answer),
        "started_at": (ticket.issued_at + timedelta(days=2)).isoformat(),
        "elapsed_ms": 90_000,
    } | changed


def test_the_stock_is_topped_up_to_five_of_each_classic_level_and_each_kind_played(api, player):
    first = top_up(api)
    games = first["games"]
    assert first["complete"]
    assert Counter(game["level"] for game in games) == dict.fromkeys(LevelName.values, 5)
    stored = Game.objects.filter(status="offline").values_list("puzzle", "answer")
    assert {(game["puzzle"], game["answer"]) for game in games} == set(stored)
    assert top_up(api, *games)["games"] == []
    factories.start(player, variant="6x6")
    added = top_up(api, *games[1:])["games"]
    assert Counter(game["variant"] for game in added) == {"classic": 1, "6x6": 5}
    assert not codes(added) & codes(games)


def test_players_share_the_pool_but_not_their_tickets(api, api_as, only_easy):
    mine = top_up(api)["games"]
    theirs = top_up(api_as(factories.make_player()), *mine)
    assert codes(theirs["games"]) == codes(mine)
    assert theirs["spent"] == [game["ticket"] for game in mine]
    assert Game.objects.count() == 5


def test_a_full_pool_repeats_the_games_given_longest_ago(api, only_easy, monkeypatch):
    monkeypatch.setattr(pool, "OFFLINE_POOL_LIMIT", 7)
    first = top_up(api)["games"]
    second = top_up(api, first[0])["games"]
    assert Game.objects.count() == 7
    assert len(codes(second)) == 4
    assert codes(second) & codes(first) == codes(first[1:3])


def test_a_slow_top_up_says_that_more_is_due(api, monkeypatch):
    monkeypatch.setattr(offline, "kinds_to_stock", lambda _: [("easy", "classic"), ("easy", "6x6")])
    monkeypatch.setattr(offline, "MAKING_SECONDS", -1)
    reply = top_up(api)
    assert (len(reply["games"]), reply["complete"]) == (5, False)


def test_the_stock_needs_a_player(db):
    assert Client().post(STOCK, {}, "application/json").status_code == 401


def test_devices_that_ask_at_once_get_different_games(transactional_db, api_as, only_easy):
    player = factories.make_player()
    clients = [api_as(player) for _ in range(3)]
    replies = at_once(lambda: top_up(clients.pop())["games"], 3)
    assert len(codes(game for games in replies for game in games)) == 15


def test_no_game_is_made_inside_a_transaction(transactional_db, api_as, only_easy, monkeypatch):
    generate, inside = pool.generate_game, []

    def watched(*kind):
        inside.append(connection.in_atomic_block)
        return generate(*kind)

    monkeypatch.setattr(pool, "generate_game", watched)
    top_up(api_as(factories.make_player()))
    assert inside == [False] * 5


def test_a_stock_game_is_never_dealt_published_scheduled_or_pinned(ticket, player, curator):
    game = ticket.game
    assert factories.start(player).game != game
    for change in (PUBLISH, RETIRE, RESTORE):
        assert change.make(curator.user, [game.pk])["changed"] == 0
    with pytest.raises(CannotSchedule, match="offline"):
        schedule(curator.user, game.pk, timezone.localdate() + timedelta(days=1))
    with pytest.raises(Invalid, match="offline"):
        managing.pin(create_club(player, "Commuters"), game)


@pytest.mark.parametrize("way", ["game", "own", "challenge"])
def test_no_way_to_start_a_stock_game_ranks_it(api, api_as, ticket, way):
    sent = post(api, GAMES, played(ticket)).json()
    token = api.post(f"{ATTEMPTS}{sent['id']}/challenge/").json()["token"]
    other = api_as(factories.make_player())
    attempt = post(other, ATTEMPTS, {way: token if way == "challenge" else sent["game"]}).json()
    assert attempt["unranked_reason"] == "stock"
    assert "answer" not in attempt
    assert not factories.complete(Attempt.objects.get(pk=attempt["id"])).counts
    assert not BestTime.objects.exists()


@pytest.mark.parametrize("variant", ["classic", "4x4", "killer"])
def test_an_offline_solve_arrives_with_its_day_time_replay_and_review(api, player, variant):
    ticket = issue(player, variant=variant)
    body = played(ticket, help_ms=[2500])
    reply = post(api, GAMES, body)
    assert reply.status_code == 201
    attempt = Attempt.objects.get()
    assert attempt.day == timezone.localdate(ticket.issued_at + timedelta(days=2))
    assert attempt.finished_at == ticket.issued_at + timedelta(days=2, seconds=90)
    assert (attempt.helped, attempt.help_ms) == (True, [2500])
    [entry] = api.get("/api/v1/me/history/?variant=all&source=offline").json()["results"]
    assert (entry["elapsed_ms"], entry["unranked_reason"]) == (90_000, "offline")
    assert api.get(f"{ATTEMPTS}{attempt.pk}/replay/").json()["moves"] == body["moves"]
    assert api.get(f"{ATTEMPTS}{attempt.pk}/review/").json()["techniques"]
    browser = Client()
    browser.force_login(player.user)
    assert "1:30" in browser.get(attempt.get_absolute_url()).text


def test_a_game_that_was_given_up_arrives_too(api, ticket):
    reply = post(api, GAMES, played(ticket, status="given_up", board=ticket.game.puzzle, moves=[]))
    assert (reply.status_code, reply.json()["status"]) == (201, "given_up")


def test_a_game_that_is_sent_again_is_stored_once(api, ticket):
    first = post(api, GAMES, played(ticket)).json()
    again = post(api, GAMES, played(ticket, elapsed_ms=5))
    assert (again.status_code, again.json()["elapsed_ms"]) == (200, 90_000)
    assert post(api, GAMES, played(ticket, key="other")).json()["code"] == "ticket_used"
    assert Attempt.objects.get().pk == first["id"] == again.json()["id"]


def test_a_game_that_is_sent_many_times_at_once_is_stored_once(transactional_db, api_as):
    player = factories.make_player()
    body, clients = played(issue(player)), [api_as(player) for _ in range(6)]
    replies = at_once(lambda: post(clients.pop(), GAMES, body), 6)
    assert sorted(reply.status_code for reply in replies) == [200] * 5 + [201]
    assert {reply.json()["id"] for reply in replies} == {Attempt.objects.get().pk}


def test_an_altered_game_is_refused_with_its_cause_and_keeps_its_ticket(api, api_as, ticket):
    moves = played(ticket)["moves"]
    given = next(cell for cell, digit in enumerate(ticket.game.puzzle) if digit != "0")
    faults = [
        ("wrong_board", {"board": "1" * 81}),
        ("moves_differ", {"moves": moves[1:]}),
        ("moves_differ", {"status": "given_up", "board": "x"}),
        ("move_on_given", {"moves": [{"cell": given, "digit": 1, "t": 1}]}),
        ("too_many_moves", {"moves": [{"undo": True, "t": 1}] * 20_001}),
        ("absurd_time", {"elapsed_ms": 0}),
        ("absurd_time", {"elapsed_ms": -5}),
        ("absurd_time", {"elapsed_ms": 10**30}),
        ("invalid", {"status": "playing"}),
        ("invalid", {"started_at": "yesterday"}),
        ("invalid", {"moves": [{"cell": 81, "digit": 1, "t": 1}]}),
        ("invalid", {"moves": None}),
        ("unknown_ticket", {"ticket": "made-up"}),
    ]
    for code, fault in faults:
        assert post(api, GAMES, played(ticket, **fault)).json()["code"] == code
    stranger = api_as(factories.make_player())
    assert post(stranger, GAMES, played(ticket)).json()["code"] == "unknown_ticket"
    assert not Attempt.objects.exists()
    assert post(api, GAMES, played(ticket)).status_code == 201


@pytest.mark.parametrize("moment", ["0001-01-02T00:00:00Z", "9999-12-30T00:00:00Z"])
def test_a_wrong_calendar_loses_no_game(api, ticket, moment):
    post(api, GAMES, played(ticket, started_at=moment, finished_at=moment))
    attempt = Attempt.objects.get()
    assert ticket.issued_at <= attempt.started_at < attempt.finished_at <= timezone.now()


def test_a_game_that_was_solved_by_its_link_arrives_as_a_second_go(api, ticket, player):
    factories.solve(player, game=ticket.game)
    assert Attempt.objects.get(pk=post(api, GAMES, played(ticket)).json()["id"]).second_go


def test_a_guests_tickets_work_in_the_account(api, player):
    guest = factories.make_guest()
    ticket = issue(guest)
    adopt_guest(guest, player)
    assert post(api, GAMES, played(ticket)).status_code == 201


def test_tickets_are_in_own_data_and_go_with_the_account(api_as, db):
    player = factories.make_player(password=factories.PASSWORD)
    api, ticket = api_as(player), issue(player)
    issue(player)
    sent = post(api, GAMES, played(ticket)).json()
    data = b"".join(api.get("/api/v1/me/export/").streaming_content)
    assert [one["attempt"] for one in json.loads(data)["offline_stock"]] == [sent["id"], None]
    post(api, "/api/v1/me/delete/", {"password": factories.PASSWORD})
    assert not Ticket.objects.exists()

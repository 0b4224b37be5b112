"""An address pays for the CPU and the bytes that it uses, whoever at that address asks."""

import time
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from core import gate
from core.limits import CPU_MS, LARGE_WRITES, SMALL_WRITES, VISITOR_CPU_MS, Budget
from core.refusals import TooManyRequests
from games.models import Game
from progress import export
from solves.models import Attempt, Batch, Ticket
from tests.budgets import spent
from tests.clock import at
from tests.factories import PASSWORD, make_game, make_player, winning_moves
from tests.games_in_play import running, stored
from tests.solves.logs import notes
from tests.world import World

HOME, ELSEWHERE = "127.0.0.1", "192.0.2.1"


@pytest.fixture(autouse=True)
def _one_window():
    with at(timezone.now()):
        yield


def test_every_kind_of_heavy_work_is_refused_once_the_budget_is_spent(db, client):
    world = World()
    client.force_login(world.owner.user)
    sheet = client.post("/print/", {"game": world.game.code}).url
    solve, playing = (f"/api/v1/attempts/{one.pk}" for one in (world.solve, world.playing))
    running("6x6")
    # No other test has had these searched, so no verdict on them is cached.
    others = (make_game(seed="unsearched", variant=name) for name in ("6x6", "classic"))
    small, large = (stored(game.puzzle[::-1]) for game in others)
    pages = [
        f"/g/{small.code}/",
        "/sudoku.py?level=0",
        sheet,
        f"/g/{world.game.code}/picture.png",
        f"/c/{world.contest.code}/picture.png",
        f"/replay/{world.solve.pk}/",
        f"/review/{world.solve.pk}/",
        f"{solve}/replay/",
        f"{solve}/review/",
        f"{solve}/review/steps/?move=0",
        "/me/data.json",
        "/me/solves.csv",
        "/api/v1/me/export/",
    ]
    forms = [
        ("/start/", {"level": "hard"}),
        ("/start/", {"own": large.code}),
        ("/start/", {"daily": "hard"}),
        ("/start/", {"practice": "pointing"}),
        ("/print/", {"level": "easy"}),
        ("/own/", {"puzzle": world.game.puzzle}),
        (f"/clubs/{world.club.code}/pin/", {"level": "easy"}),
        ("/settings/", {"large": "x" * 200_000}),
    ]
    calls = [
        f"{playing}/hint/",
        f"{playing}/check/",
        "/api/v1/games/",
        "/api/v1/contests/",
        f"/api/v1/contests/{world.past_contest.code}/rematch/",
        f"/api/v1/drill-rounds/{world.round.pk}/next/",
        f"/api/v1/drills/{world.drill.pk}/answer/",
        "/api/v1/stock/",
        "/api/v1/offline-games/",
    ]
    games = Game.objects.count()
    with spent(CPU_MS):
        replies = {path: client.get(path) for path in pages}
        replies |= {(path, *body): client.post(path, body) for path, body in forms}
        replies |= {one: client.post(one, world.body_for(one), "application/json") for one in calls}
    assert [asked for asked, reply in replies.items() if reply.status_code != 429] == []
    assert Game.objects.count() == games
    assert client.get(f"{playing}/").json()["ranked"]


def test_work_is_charged_to_the_address_until_the_window_ends(db, monkeypatch):
    monkeypatch.setattr(CPU_MS, "most", 1)

    def new_guest_prints(address=HOME):
        return Client(REMOTE_ADDR=address).post("/print/", {"level": "easy"})

    assert new_guest_prints().status_code == 302
    refused = new_guest_prints()
    assert refused.status_code == 429
    assert "You or your network asked a lot" in refused.text
    assert new_guest_prints(ELSEWHERE).status_code == 302
    with at(timezone.now() + timedelta(seconds=int(refused["Retry-After"]))):
        assert new_guest_prints().status_code == 302


def test_one_visitor_is_stopped_before_the_others_at_their_address(db, monkeypatch):
    assert VISITOR_CPU_MS.most <= CPU_MS.most / 2
    monkeypatch.setattr(VISITOR_CPU_MS, "most", 1)
    eager, classmate = (Client(headers={"Authorization": "Basic c2Nob29s"}) for _pupil in range(2))
    eager.force_login(make_player("Ada").user)
    classmate.force_login(make_player("Ben").user)
    with at(timezone.now()):
        replies = [one.post("/print/", {"level": "easy"}) for one in (eager, eager, classmate)]
    assert [reply.status_code for reply in replies] == [302, 429, 302]


def test_a_download_is_charged_as_it_is_written(api, monkeypatch):
    def dear_lines(*_table):
        until = time.thread_time() + 2 * gate.DOWNLOAD_PIECE_SECONDS
        while time.thread_time() < until:
            yield "."
        yield "end"

    monkeypatch.setattr(export, "csv_lines", dear_lines)
    download = api.get("/api/v1/me/export/solves/")
    monkeypatch.setattr(CPU_MS, "most", CPU_MS.spent[HOME] + 1000 * gate.DOWNLOAD_PIECE_SECONDS)
    assert download.getvalue().endswith(b".end")
    assert api.get("/api/v1/me/export/solves/").status_code == 429


def test_workers_share_a_budget(db):
    first, second = Budget("test", 100), Budget("test", 100)
    first.spend(HOME, 60)
    second.spend(HOME, 30)
    second.check(HOME)
    second.spend(HOME, 30)
    with pytest.raises(TooManyRequests):
        second.check(HOME)


def test_a_classmate_logs_in_and_plays_on_after_someone_has_spent_the_budgets(client, game):
    make_player("Ada", password=PASSWORD)
    moves = winning_moves(game.puzzle, game.answer)
    with spent(CPU_MS), spent(LARGE_WRITES):
        client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
        client.post("/start/", {"level": "easy"})
        attempt = Attempt.objects.get(player__user__username="Ada")
        for call, revision, some in (("moves", 0, moves[:9]), ("finish", 1, moves[9:])):
            body = {"revision": revision, "batch": call, "moves": some, "board": game.answer}
            reply = client.post(f"/api/v1/attempts/{attempt.pk}/{call}/", body, "application/json")
            assert reply.status_code == 200
        assert client.get(f"/result/{attempt.pk}/").status_code == 200


def test_a_curators_work_in_the_admin_needs_no_budget(curator_client):
    with spent(CPU_MS):
        wish = {"variant": "classic", "level": "easy", "count": 1}
        curator_client.post("/admin/games/game/generate/", wish)
    assert Game.objects.count() == 1


@pytest.mark.parametrize("call", ["moves", "finish"])
@pytest.mark.parametrize(("budget", "size"), [(LARGE_WRITES, 500), (SMALL_WRITES, 5)])
def test_moves_are_charged_by_their_size(api, attempt, game, monkeypatch, budget, size, call):
    monkeypatch.setattr(budget, "most", 100 * size)

    def send(call, revision):
        body = {"revision": revision, "batch": f"{revision}", "moves": notes(game, size)}
        return api.post(f"/api/v1/attempts/{attempt.pk}/{call}/", body | {"board": game.answer})

    assert [send("moves", 0).status_code, send(call, 1).status_code] == [200, 429]
    assert Batch.objects.count() == 1


def test_starts_are_charged_to_the_address(game, monkeypatch):
    monkeypatch.setattr(SMALL_WRITES, "most", 4000)
    starts = [Client().post("/start/", {"level": "easy"}) for _guest in range(3)]
    assert [start.status_code for start in starts] == [302, 302, 429]


def test_a_sheet_is_charged_for_each_of_its_games(client, db):
    def charge(count):
        before = SMALL_WRITES.spent[HOME]
        client.post("/print/", {"variant": "4x4", "level": "easy", "count": count})
        return SMALL_WRITES.spent[HOME] - before

    assert charge(1) < charge(6)


def test_an_offline_game_past_the_budget_arrives_whole_later(api, player, game, monkeypatch):
    monkeypatch.setattr(LARGE_WRITES, "most", 50_000)
    play = {"key": "play", "status": "given_up", "board": game.puzzle, "elapsed_ms": 1}
    play |= {"moves": notes(game, 2000), "started_at": timezone.now().isoformat()}
    tickets = [Ticket.objects.create(player=player, game=game).token for _game in range(2)]

    def send(ticket):
        return api.post("/api/v1/offline-games/", play | {"ticket": ticket})

    first, refused = map(send, tickets)
    assert (first.status_code, refused.status_code, Attempt.objects.count()) == (201, 429, 1)
    with at(timezone.now() + timedelta(seconds=int(refused["Retry-After"]))):
        assert len(send(tickets[1]).json()["moves"]) == 2000

"""Heavy work waits its turn, and takes no thread from anyone's game."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event, Semaphore

import pytest
from django.test import Client

from core import gate
from core.limits import CPU_MS
from games.models import Game
from tests.budgets import gate_taken, spent
from tests.factories import PASSWORD, make_player
from tests.http_visitor import Visitor, answer_of
from tests.remote import query
from tests.servers import PATIENCE_SECONDS, wait_until

KILLERS = {"variant": "killer", "level": "hard"}


@pytest.fixture
def site(start_site, tmp_path):
    site = start_site("--workers", "1").wait_until_ready()
    site.sql = lambda sql: query({"SUDOKU_DATA_DIR": tmp_path / "data"}, sql)[0][0]
    site.killers = lambda: site.sql("SELECT count(*) FROM games_game WHERE variant = 'killer'")
    return site


@pytest.mark.parametrize("guests", [8, 1], ids=["eight guests", "one form sent eight times"])
def test_a_game_goes_on_while_sheets_are_made(site, guests):
    player = Visitor(site.port)
    attempt = player.call("attempts", level="easy")
    printers = [Visitor(site.port) for _guest in range(guests)] * (8 // guests)
    with ThreadPoolExecutor(8) as pool:
        try:
            sheets = [
                pool.submit(one.form, "/print/", **KILLERS, count=6, pages=30) for one in printers
            ]
            wait_until(lambda: site.killers() >= 8 or any(sheet.done() for sheet in sheets))
            player.save(attempt, [{"cell": attempt["puzzle"].index("0"), "digit": 1, "t": 1}])
            assert player.call(f"attempts/{attempt['id']}/hint")["hint"]
            assert 8 <= site.killers() < 180
        finally:
            site.kill()


def test_games_that_many_ask_for_at_once_are_made_once(site):
    visitors = [Visitor(site.port) for _guest in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda one: one.call("print", **KILLERS, count=6, pages=2), visitors))
    # One can be finished just as another request has found it missing.
    assert 12 <= site.killers() <= 15


def test_thirty_pupils_at_one_address_meet_no_limit_in_a_lesson(site):
    """A refusal raises. The whole lesson falls within minutes, where a real one takes forty."""
    teacher = Visitor(site.port)
    pupils = [Visitor(site.port) for _pupil in range(30)]

    def come_in(pupil):
        number = pupils.index(pupil)
        if number % 3:
            name = f"Robin{number}"
            Visitor(site.port).form("/accounts/signup/", username=name, password1=PASSWORD)
            for typo in range(3):
                pupil.form("/accounts/login/", login=name, password=typo)
            pupil.form("/accounts/login/", login=name, password=PASSWORD)
            assert name in pupil.page("/api/v1/me/")

    def solve(pupil, attempt):
        answer = answer_of(attempt)
        blanks = [cell for cell, given in enumerate(attempt["puzzle"]) if given == "0"]
        moves = [{"cell": cell, "digit": int(answer[cell]), "t": cell} for cell in blanks]
        for at in range(0, len(moves), 15):
            pupil.save(attempt, moves[at : at + 15])
        pupil.call(f"attempts/{attempt['id']}/finish", board=answer)
        pupil.page(f"/result/{attempt['id']}/")

    def play(pupil):
        attempt = pupil.call("attempts", level="medium")
        assert len(pupil.call("stock")["games"]) == 25
        for call in ("hint", "hint", "hint", "check"):
            pupil.call(f"attempts/{attempt['id']}/{call}")
        solve(pupil, attempt)
        pupil.page(f"/review/{attempt['id']}/")
        pupil.page(f"/replay/{attempt['id']}/")
        pupil.page(f"/g/{attempt['game']}/picture.png")
        pupil.call("attempts", **KILLERS)

    def drill(pupil):
        current = pupil.call("drill-rounds", technique="pointing")["id"]
        for _drill in range(5):
            pupil.call(f"drills/{pupil.call(f'drill-rounds/{current}/next')['drill']['id']}/show")

    with ThreadPoolExecutor(31) as room:
        sheet = room.submit(teacher.form, "/print/", level="easy", count=2, pages=30, answers="on")
        for step in (come_in, play, drill):
            list(room.map(step, pupils))
        assert "Answers" in sheet.result()
        code = teacher.call("contests", level="easy", nickname="Teacher")["code"]
        join = f"contests/{code}/join"
        list(room.map(lambda one: one.call(join, nickname=f"Kim {pupils.index(one)}"), pupils))
        teacher.call(f"contests/{code}/start")
        wait_until(lambda: '"state":"playing"' in teacher.page(f"/api/v1/contests/{code}/"))
        list(room.map(lambda one: solve(one, one.call("attempts", contest=code)), pupils))
    assert site.sql("SELECT count(*) FROM solves_attempt WHERE status = 'solved'") == 60


@pytest.mark.django_db(transaction=True)
class TestWhileTheGateIsTaken:
    @pytest.fixture(autouse=True)
    def _little_patience(self, monkeypatch):
        monkeypatch.setattr(gate, "MAX_WAIT_SECONDS", 0.01)

    def test_a_call_is_told_when_to_come_back_and_has_changed_nothing(self, api, attempt):
        path = f"/api/v1/attempts/{attempt.pk}/"
        with gate_taken():
            refused = api.post(f"{path}hint/")
            assert api.get(path).json()["ranked"]
        assert (refused.status_code, refused.json()["code"]) == (429, "busy")
        assert refused["Retry-After"] == "2"
        assert api.post(f"{path}hint/").status_code == 200

    def test_a_page_asks_again_by_itself(self, client, game):
        with gate_taken():
            waiting = client.get(f"/g/{game.code}/picture.png?lang=zh-hans", HTTP_HOST="new.test")
        assert (waiting.status_code, waiting["Refresh"]) == (429, "2")
        assert "no-store" in waiting["Cache-Control"]

    def test_a_form_comes_back_whole_and_as_text(self, client):
        with gate_taken():
            waiting = client.post("/own/", {"cell": ["1", "", "3"], "puzzle": '"><b>'})
        fields = re.findall(r'name="(cell|puzzle)" value="(.*?)"', waiting.text)
        assert [value for _name, value in fields] == ["1", "", "3", "&quot;&gt;&lt;b&gt;"]

    def test_a_password_is_never_sent_back(self, client, monkeypatch):
        monkeypatch.setattr(gate, "MAX_WAITING", 0)
        make_player("Ada", password=PASSWORD)
        with gate_taken():
            refused = client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
        assert refused.status_code == 429
        assert PASSWORD not in refused.text

    def test_a_log_in_that_got_no_turn_is_not_a_wrong_password(self, client, monkeypatch):
        monkeypatch.setattr(gate, "MAX_WAITING", 0)
        make_player("Ada", password=PASSWORD)
        call = ("/api/v1/auth/login/", {"username": "Ada", "password": PASSWORD})
        with gate_taken():
            codes = {client.post(*call, "application/json").json()["code"] for _try in range(6)}
        assert codes == {"busy"}
        assert client.post(*call, "application/json").status_code == 200

    def test_a_game_that_is_in_stock_starts_at_once(self, client, game):
        with gate_taken():
            assert client.post("/start/", {"level": "easy"}).status_code == 302
            assert client.post("/start/", {"level": "hard"}).status_code == 429
        assert Game.objects.count() == 1


def test_the_queue_is_fair_and_has_an_end(monkeypatch):
    served, waiting = [], Semaphore(0)

    def ask(address):
        client = Client(REMOTE_ADDR=address, **{gate.LEAVE_POOL: waiting.release})
        return client.get("/sudoku.py", {"level": address[-1]}).status_code

    def record(level, _seed):
        served.append(level)
        return "", ""

    monkeypatch.setattr(gate, "MAX_WAITING_AT_AN_ADDRESS", 2)
    monkeypatch.setattr(gate, "MAX_WAIT_SECONDS", None)
    monkeypatch.setattr(gate, "FAIR_SHARE_SECONDS", 10**9)
    monkeypatch.setattr("games.views.classic_game", record)
    with ThreadPoolExecutor() as pool, gate_taken("192.0.2.1"):
        for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2"):
            pool.submit(ask, address)
            assert waiting.acquire(timeout=PATIENCE_SECONDS)
        assert ask("192.0.2.1") == 429
    assert served == [2, 1, 1]


def test_a_budget_that_is_spent_during_the_wait_refuses_the_work(transactional_db):
    waiting = Event()
    client = Client(**{gate.LEAVE_POOL: waiting.set})
    with ThreadPoolExecutor() as pool, ExitStack() as taken:
        taken.enter_context(gate_taken())
        reply = pool.submit(client.get, "/sudoku.py?level=0")
        assert waiting.wait(PATIENCE_SECONDS)
        with spent(CPU_MS):
            taken.close()
            assert "You or your network asked a lot" in reply.result().text

"""Fifty requests at once, over two servers on PostgreSQL and over two workers on SQLite."""

from collections import Counter
from contextlib import ExitStack
from itertools import cycle
from queue import SimpleQueue

import pytest

from games.engine.solver import solve
from tests.factories import PASSWORD, winning_moves
from tests.parallel import at_once
from tests.remote import call, query, register
from tests.servers import Site
from tests.templates import prepared_environment

pytestmark = pytest.mark.slow

RIVALS = 50
ONE_NEW = {201: 1, 200: RIVALS - 1}


class Cluster:
    def __init__(self, sites, environment):
        self.ports = [site.wait_until_ready().port for site in sites]
        self.environment = environment

    def register(self, name):
        return register(self.ports[0], name)

    def start(self, token, **wish):
        return call(self.ports[0], "attempts/", wish, token)[1]

    def race(self, path, bodies, tokens):
        """Returns how often each status came, and the replies. The servers take turns."""
        waiting = SimpleQueue()
        for _rival, *request in zip(range(RIVALS), cycle(self.ports), cycle(bodies), cycle(tokens)):
            waiting.put(request)

        def send():
            port, body, token = waiting.get()
            return call(port, path, body, token)

        statuses, replies = zip(*at_once(send, RIVALS), strict=True)
        return Counter(statuses), replies

    def query(self, sql):
        return query(self.environment, sql)

    def count(self, table, name=None):
        """Rows in the table, or only this player's."""
        own = f" WHERE player_id = {player_called(name)}" if name else ""
        return self.query(f"SELECT count(*) FROM {table}{own}")[0][0]


def player_called(name):
    user = f"SELECT id FROM accounts_user WHERE username = '{name}'"
    return f"(SELECT id FROM accounts_player WHERE user_id = ({user}))"


@pytest.fixture(scope="module", params=["postgresql", "sqlite"])
def cluster(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres").create_database(migrated=True)
        servers, workers = "ab", "1"
    else:
        url, servers, workers = "", "a", "2"
    with ExitStack() as stack:
        sites = []
        for name in servers:
            environment = prepared_environment(folder / name, DATABASE_URL=url)
            sites.append(Site(environment, folder / f"{name}.log", ["--workers", workers]))
            stack.callback(sites[-1].stop)
        yield Cluster(sites, environment)


def test_parallel_finishes_record_one_solve(cluster):
    token = cluster.register("finisher")
    attempt = cluster.start(token, level="easy")
    # Five minutes on the clock, so that the solve is ranked and rated.
    cluster.query(f"UPDATE solves_attempt SET clock_ms = 300000 WHERE id = {attempt['id']}")
    answer = solve(attempt["puzzle"])
    moves = winning_moves(attempt["puzzle"], answer)
    body = {"board": answer, "revision": 0, "batch": "last", "moves": moves}

    statuses, replies = cluster.race(f"attempts/{attempt['id']}/finish/", [body], [token])

    assert statuses == {200: RIVALS}
    assert len({(reply["finished_at"], reply["elapsed_ms"]) for reply in replies}) == 1
    assert all(reply["ranked"] and reply["moves"] == moves for reply in replies)
    own = f"player_id = {player_called('finisher')}"
    assert cluster.query(f"SELECT status FROM solves_attempt WHERE {own}") == [("solved",)]
    assert cluster.query(f"SELECT solves FROM ratings_rating WHERE {own}") == [(1,)]
    times = cluster.query(f"SELECT DISTINCT elapsed_ms FROM leaderboards_besttime WHERE {own}")
    assert times == [(replies[0]["elapsed_ms"],)]


def test_parallel_saves_of_one_revision_keep_one_batch(cluster):
    token = cluster.register("saver")
    attempt = cluster.start(token, level="easy")
    move = {"cell": attempt["puzzle"].index("0"), "digit": 1, "t": 0}
    bodies = [{"revision": 0, "batch": f"b{rival}", "moves": [move]} for rival in range(RIVALS)]

    statuses, _replies = cluster.race(f"attempts/{attempt['id']}/moves/", bodies, [token])

    assert statuses == {200: 1, 409: RIVALS - 1}
    assert cluster.start(token, level="easy")["moves"] == [move]


def test_parallel_deals_of_a_level_with_no_stock_start_one_attempt(cluster):
    token = cluster.register("dealer")

    statuses, replies = cluster.race("attempts/", [{"level": "medium"}], [token])

    assert statuses == ONE_NEW
    assert len({reply["id"] for reply in replies}) == 1
    assert cluster.count("solves_attempt", "dealer") == cluster.count("solves_seen", "dealer") == 1


def test_parallel_starts_of_a_link_make_one_ranked_attempt(cluster):
    code = cluster.start(cluster.register("sender"), level="easy")["game"]
    token = cluster.register("friend")

    statuses, replies = cluster.race("attempts/", [{"game": code}], [token])

    assert statuses == ONE_NEW
    assert {(reply["game"], reply["ranked"]) for reply in replies} == {(code, True)}
    assert cluster.count("solves_attempt", "friend") == 1


def test_players_who_ask_at_once_get_one_daily_and_leave_no_spare_game(cluster):
    tokens = [cluster.register(f"early{rival}") for rival in range(RIVALS)]
    games = cluster.count("games_game")

    statuses, replies = cluster.race("attempts/", [{"daily": "easy"}], tokens)

    assert statuses == {201: RIVALS}
    assert len({reply["game"] for reply in replies}) == 1
    assert cluster.count("games_daily") == 1
    assert cluster.count("games_game") == games + 1


def test_parallel_sign_ups_for_one_name_make_one_account(cluster):
    bodies = [{"username": name, "password": PASSWORD} for name in ("Émile", "émile", "ÉMILE")]
    accounts, players = cluster.count("accounts_user"), cluster.count("accounts_player")

    statuses, replies = cluster.race("auth/register/", bodies, [None])

    assert statuses == {201: 1, 400: RIVALS - 1}
    assert all("taken" in str(reply) for reply in replies if "token" not in reply)
    assert cluster.count("accounts_user") == accounts + 1
    assert cluster.count("accounts_player") == players + 1

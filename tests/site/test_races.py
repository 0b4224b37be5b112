"""Fifty requests at once, over two servers on PostgreSQL and over two workers on SQLite."""

import pytest

from games.engine.solver import solve
from tests.cluster import RIVALS, player_called
from tests.factories import PASSWORD, winning_moves

pytestmark = pytest.mark.slow
ONE_NEW = {201: 1, 200: RIVALS - 1}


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

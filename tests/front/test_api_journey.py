import pytest
from rest_framework.test import APIClient

from games.engine.solver import solve
from tests.factories import PASSWORD, winning_moves


def register(name):
    body = {"username": name, "password": PASSWORD}
    token = APIClient(enforce_csrf_checks=True).post("/api/v1/auth/register/", body).json()["token"]
    return APIClient(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


@pytest.mark.django_db
def test_a_player_solves_a_game_and_a_friend_gets_the_same_puzzle():
    ada = register("Ada")
    attempt = ada.post("/api/v1/attempts/", {"level": "easy"}).json()
    url, answer = f"/api/v1/attempts/{attempt['id']}/", solve(attempt["puzzle"])
    moves = winning_moves(attempt["puzzle"], answer)
    ada.post(url + "moves/", {"revision": 0, "batch": "a", "moves": moves[:20]})

    resumed = ada.get(url).json()
    assert resumed["board"].count("0") == len(moves) - 20
    last = {"revision": resumed["revision"], "batch": "b", "moves": moves[20:], "board": answer}
    solved = ada.post(url + "finish/", last).json()
    place = {"rank": 1, "username": "Ada", "elapsed_ms": solved["elapsed_ms"]}
    assert ada.get("/api/v1/leaderboards/easy/").json()["results"] == [place]

    bo = register("Bo")
    assert bo.get(f"/api/v1/games/{attempt['game']}/leaderboard/").json()["results"] == [place]
    assert (
        bo.post("/api/v1/attempts/", {"game": attempt["game"]}).json()["puzzle"]
        == attempt["puzzle"]
    )

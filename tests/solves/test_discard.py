"""New game puts away the game that it leaves only if that is the player's own and untouched."""

import pytest
from django.test import Client

from solves.models import Attempt
from tests.factories import winning_moves

pytestmark = pytest.mark.django_db


def start(client, **fields):
    client.post("/start/another/", {"level": "easy", **fields})
    return Attempt.objects.latest("pk")


def listed(client):
    return [attempt["id"] for attempt in client.get("/api/v1/attempts/").json()["results"]]


def test_an_untouched_game_is_no_longer_listed_or_resumed(client):
    left = start(client)
    new = start(client, level="medium", leaving=left.pk)
    assert listed(client) == [new.pk]
    assert left.get_absolute_url() not in client.get("/").text
    assert client.post("/start/", {"level": "easy"}).url != left.get_absolute_url()


def test_moves_that_another_device_made_offline_arrive_and_bring_it_back(client):
    left = start(client)
    start(client, leaving=left.pk)
    moves = winning_moves(left.game.puzzle, left.game.answer)[:12]
    batch = {"revision": 0, "batch": "offline", "moves": moves}
    client.post(f"/api/v1/attempts/{left.pk}/moves/", batch, content_type="application/json")
    left.refresh_from_db()
    assert (left.filled, left.ranked) == (12, True)
    assert left.pk in listed(client)
    assert left.get_absolute_url() in client.get("/").text


def test_a_game_with_a_move_and_another_players_game_are_kept(client):
    played, others = start(client), start(Client())
    Attempt.objects.filter(pk=played.pk).update(revision=1)
    for leaving in (played.pk, others.pk, "9" * 30, "x"):
        start(client, leaving=leaving)
    assert client.post(f"/api/v1/attempts/{others.pk}/discard/").status_code == 404
    assert not client.post(f"/api/v1/attempts/{played.pk}/discard/").json()["discarded"]
    assert Attempt.objects.resumable().count() == 6

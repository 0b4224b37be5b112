"""New game drops the game that it leaves only if that is the player's own and untouched."""

import pytest
from django.test import Client

from solves.models import Attempt

pytestmark = pytest.mark.django_db


def start(client, **fields):
    client.post("/start/another/", {"level": "easy", **fields})
    return Attempt.objects.latest("pk")


def test_an_untouched_game_is_dropped(client):
    new = start(client, leaving=start(client).pk)
    assert list(Attempt.objects.all()) == [new]


def test_a_game_with_a_move_and_another_players_game_are_kept(client):
    played, others = start(client), start(Client())
    Attempt.objects.filter(pk=played.pk).update(revision=1)
    for leaving in (played.pk, others.pk, "9" * 30):
        start(client, leaving=leaving)
    assert Attempt.objects.count() == 5

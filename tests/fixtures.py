"""Fixtures for the site's own data."""

from dataclasses import asdict

import pytest
from django.contrib.auth.models import Group
from django.test import Client
from rest_framework.test import APIClient

from accounts.tokens import issue_token
from games.engine.levels import DEFAULT_RULES
from games.models import Level
from tests import factories


@pytest.fixture(autouse=True)
def _levels(request):
    """A migration makes the levels, and each transactional test's flush takes them away."""
    marker = request.node.get_closest_marker("django_db")
    if marker or {"db", "transactional_db", "live_server"} & set(request.fixturenames):
        request.getfixturevalue("_django_db_helper")
        levels = [Level(position=at, **asdict(rules)) for at, rules in enumerate(DEFAULT_RULES)]
        Level.objects.bulk_create(levels, ignore_conflicts=True)


@pytest.fixture
def player(db):
    return factories.make_player("Ada")


@pytest.fixture
def game(db):
    return factories.make_game()


@pytest.fixture
def attempt(player, game):
    return factories.start(player)


@pytest.fixture
def api_as():
    """Make an API client that sends this player's token."""

    def client_for(player):
        return APIClient(headers={"Authorization": f"Bearer {issue_token(player.user)}"})

    return client_for


@pytest.fixture
def api(api_as, player):
    return api_as(player)


@pytest.fixture
def curator(db):
    """In the Curators group, and no superuser."""
    curator = factories.make_player("Cora", password=factories.PASSWORD)
    curator.user.groups.add(Group.objects.get(name="Curators"))
    return curator


@pytest.fixture
def curator_client(curator):
    client = Client()
    client.force_login(curator.user)
    return client

"""Fixtures for the site's own data."""

from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.auth.models import Group
from django.test import Client
from django.utils import translation
from rest_framework.test import APIClient
from whitenoise.middleware import WhiteNoiseMiddleware

from accounts.tokens import issue_token
from core import limits
from front import identity
from games.models import Level, LevelName
from tests import factories


@pytest.fixture(scope="session", autouse=True)
def _static_files_listed_once():
    """A server lists the static files once, but every test client would list them again.

    A test that collects the files, or points the settings at others, gets a list of its own.
    """
    list_files = WhiteNoiseMiddleware.add_files_from_finders
    usual, files = _static_settings(), {}

    def add_files(middleware):
        if _static_settings() != usual or any(Path(settings.STATIC_ROOT).glob("*")):
            list_files(middleware)
        elif files:
            middleware.files.update(files)
        else:
            list_files(middleware)
            files.update(middleware.files)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(WhiteNoiseMiddleware, "add_files_from_finders", add_files)
        yield


def _static_settings():
    prefixes = ("DEBUG", "STATIC", "STORAGES", "WHITENOISE")
    return {name: getattr(settings, name) for name in dir(settings) if name.startswith(prefixes)}


@pytest.fixture(autouse=True)
def _levels(request):
    """A migration makes the levels, and each transactional test's flush takes them away."""
    marker = request.node.get_closest_marker("django_db")
    if marker or {"db", "transactional_db", "live_server"} & set(request.fixturenames):
        request.getfixturevalue("_django_db_helper")
        levels = [Level(name, position) for position, name in enumerate(LevelName.values)]
        Level.objects.bulk_create(levels, ignore_conflicts=True)


@pytest.fixture(autouse=True)
def _language():
    """A request leaves its language active in the thread, where the next test would meet it."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _budgets():
    """All tests come from one address, and a process remembers what that has spent."""
    for budget in (limits.CPU_MS, limits.VISITOR_CPU_MS, limits.SMALL_WRITES, limits.LARGE_WRITES):
        budget.ends = 0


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


@pytest.fixture(autouse=True)
def unnamed_site(monkeypatch):
    """No test sees an earlier one's site name, and no count of queries depends on the clock."""
    monkeypatch.setattr(identity, "memory", identity.Memory(identity.Identity(), float("inf")))

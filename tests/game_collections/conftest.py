import pytest

from game_collections.editing import create_collection
from tests import factories
from tests.reading import client_of


@pytest.fixture
def games(db):
    kinds = ("classic", "6x6", "killer")
    return [factories.make_game(seed="pack", variant=kind, status="unlisted") for kind in kinds]


@pytest.fixture
def pack(player, games):
    return create_collection(player, {"title": "Sunday papers", "author": "Aunt May"}, games)


@pytest.fixture
def owner(player):
    """The browser of the player who owns `pack`."""
    return client_of(player)

import pytest

from clubs.membership import create_club, join
from tests import factories


@pytest.fixture
def owner(player):
    """Ada's membership of her club."""
    return create_club(player, "Family")


@pytest.fixture
def club(owner):
    return owner.club


@pytest.fixture
def add_member(club):
    return lambda name=None: join(factories.make_player(name), club.invitation)


@pytest.fixture
def bob(add_member):
    return add_member("Bob")


@pytest.fixture
def url(club):
    """The club's address in the API."""
    return f"/api/v1/clubs/{club.code}/"


@pytest.fixture
def page(club, client, player):
    """The club's page, with its owner logged in."""
    client.force_login(player.user)
    return club.get_absolute_url()

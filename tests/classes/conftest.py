import pytest

from tests.classroom import Classroom
from tests.reading import client_of


@pytest.fixture
def room(db):
    return Classroom("Ana", "Ben")


@pytest.fixture
def teacher(room):
    """Their browser."""
    return client_of(room.teacher.player)


@pytest.fixture
def teachers_api(room, api_as):
    return api_as(room.teacher.player)

from itertools import count
from types import SimpleNamespace

import pytest

from progress import drills


@pytest.fixture(autouse=True)
def _same_positions_each_run(monkeypatch):
    seeds = count()
    monkeypatch.setattr(drills, "secrets", SimpleNamespace(token_hex=lambda _size: next(seeds)))


@pytest.fixture
def member(client, player):
    client.force_login(player.user)
    return client

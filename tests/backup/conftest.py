import io

import pytest
from django.core.management import call_command

from accounts.models import Player, User
from tests.backup.sites import Installation


@pytest.fixture
def run(transactional_db):
    """Runs a command on the test database, and returns all that it printed."""

    def run_command(*arguments):
        output = io.StringIO()
        call_command(*map(str, arguments), stdout=output, stderr=output)
        return output.getvalue()

    return run_command


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.backup"


@pytest.fixture
def remove_players():
    def remove():
        User.objects.all().delete()
        Player.objects.all().delete()

    return remove


@pytest.fixture(params=["sqlite", "postgresql"])
def new_site(request, tmp_path):
    if request.param == "sqlite":
        return Installation(tmp_path / "new")
    url = request.getfixturevalue("postgres").create_database()
    return Installation(tmp_path / "new", DATABASE_URL=url)

"""The manual's own commands for making a database, and the example settings on it."""

import os
import re
import shlex
import subprocess

import pytest
from django.db.backends.postgresql.features import DatabaseFeatures

from tests.remote import query
from tests.servers import ROOT, Postgres

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")


class PlainPostgres(Postgres):
    """A cluster as it is made on a machine that has no locale set."""

    def _control(self, *arguments):
        if arguments[0] == "init":
            arguments = ("init", "-o", "-U postgres -A trust --locale=C --no-sync")
        super()._control(*arguments)


@pytest.fixture
def cluster():
    server = PlainPostgres()
    try:
        server.start()
        yield server
    finally:
        server.remove()


@pytest.mark.needs("postgresql", "createuser", "createdb")
def test_the_commands_work_on_a_cluster_in_the_c_locale(cluster, command):
    server = {"PGHOST": "127.0.0.1", "PGPORT": str(cluster.port), "PGUSER": "postgres"}
    for line in re.findall(r"^runuser -u postgres -- (create.*)", MANUAL, re.MULTILINE):
        subprocess.run(shlex.split(line), env=os.environ | server, check=True)
    example = (ROOT / "deploy" / "sudokusite.env.example").read_text(encoding="utf-8")
    site = dict(re.findall(r"(?m)^(\w+)=(.*)", example.replace("example.org", "a.test")))
    site["DATABASE_URL"] = f"postgres://sudoku@127.0.0.1:{cluster.port}/sudoku"
    del site["SUDOKU_DATA_DIR"]
    result = command(
        "createsuperuser", "--no-input", "--username=ann", "--email=ann@a.test", **site
    )
    assert (result.returncode, result.stderr) == (0, "")
    result = command("check", "--deploy", **site)
    assert result.returncode == 0
    # The test's own user, limits and temporary folder are not the service's.
    assert set(re.findall(r"\(\w+\.(\w+)\)", result.stderr)) <= {"W008", "W009", "W012", "W013"}
    assert "security." not in result.stderr
    encodings = "SELECT pg_encoding_to_char(encoding) FROM pg_database WHERE datname = '{}'"
    assert query(site, encodings.format("template1")) == [("SQL_ASCII",)]
    assert query(site, encodings.format("sudoku")) == [("UTF8",)]


def test_the_manual_gives_the_least_version_that_django_takes():
    assert f"PostgreSQL {DatabaseFeatures.minimum_database_version[0]} or later" in MANUAL

import gzip
import json
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

import pytest
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import connection, models
from django.test import Client

from games.models import Game
from sudokusite.backup import archive
from sudokusite.backup.archive import converter, to_json
from tests import factories
from tests.backup.population import contents

pytestmark = pytest.mark.slow


@pytest.fixture
def backup(run, file, remove_players):
    """Of a site with one solve. The database is left with other levels and no players."""
    factories.solve(factories.make_player("Ada"), game=factories.make_game())
    run("backup", file)
    remove_players()
    factories.set_rules("easy", blanks=33)
    return file


@pytest.fixture
def refused(run):
    def check(file, cause):
        before = contents()
        with pytest.raises(CommandError, match=cause):
            run("restore", file)
        assert contents() == before

    return check


def rewrite(file, change=list, **header):
    """Edits a backup, and gives it a checksum that fits."""
    archive.write(file, archive.verify(file) | header, change(list(archive.read(file))))


def repacked(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


DAMAGE = {
    "empty": (lambda _: b"", "not a sudokusite backup"),
    "text": (lambda _: b"53..7....", "not a sudokusite backup"),
    "other gzip": (lambda _: gzip.compress(b"[]"), "not a sudokusite backup"),
    "cut in half": (lambda data: data[: len(data) // 2], "ends too early"),
    "last byte lost": (lambda data: data[:-1], "ends too early"),
    "bad gzip sum": (lambda data: data[:-8] + bytes(4) + data[-4:], "does not unpack"),
    "bytes added": (lambda data: data + b"more", "does not unpack"),
    "edited": (repacked(lambda text: text.replace(b'"Ada"', b'"Eve"')), "checksum"),
    "no checksum": (repacked(lambda text: text[: text.index(b'{"sha256"')]), "ends too early"),
    "two in one": (lambda data: data + data, "checksum"),
}


def test_a_damaged_or_foreign_file_changes_nothing_and_the_cause_is_named(backup, refused):
    whole = backup.read_bytes()
    for damage, cause in DAMAGE.values():
        backup.write_bytes(damage(whole))
        refused(backup, cause)
    refused(backup.parent, "not a file")
    refused(backup.with_name("missing"), "no such file")


@pytest.mark.parametrize("make", [factories.make_player, factories.make_guest])
def test_a_database_with_a_player_is_refused(backup, refused, make):
    make()
    refused(backup, "already holds players' data")


def test_a_backup_from_a_newer_release_is_refused(backup, refused):
    rewrite(backup, migrations=[["solves", "9999_leagues"]])
    refused(backup, r"newer release.*solves\.9999_leagues")
    rewrite(backup, version=2)
    refused(backup, "format version 2")


def test_a_failure_after_the_tables_were_rebuilt_changes_nothing(backup, refused):
    rewrite(backup, migrations=[["games", "0001_initial"]])
    refused(backup, "does not fit its tables")
    assert factories.solve(factories.make_player()).ranked


def test_rows_that_refer_to_a_missing_one_change_nothing(backup, refused):
    puzzle, rows = Game.objects.get().puzzle, archive.verify(backup)["rows"]
    rewrite(
        backup,
        lambda entries: [entry for entry in entries if puzzle not in entry],
        rows=rows | {"games.game": 0},
    )
    refused(backup, "foreign key")


def test_the_backups_levels_games_and_permissions_replace_the_databases(run, file, remove_players):
    user = factories.make_player().user
    user.groups.add(Group.objects.get(name="Curators"))
    user.user_permissions.add(Permission.objects.get(codename="view_user"))
    factories.set_rules("easy", blanks=41)
    before = contents()
    run("backup", file)
    remove_players()
    factories.set_rules("easy", blanks=33)
    factories.make_game()
    ContentType.objects.all().delete()
    ContentType.objects.clear_cache()
    run("migrate")
    assert contents()["auth.permission"] != before["auth.permission"]

    run("restore", file)
    assert contents() == before


def test_a_deleted_guests_id_is_not_given_out_again(run, file):
    gone = factories.make_guest()
    last = gone.pk
    gone.delete()
    run("backup", file)
    run("restore", file)
    assert factories.make_guest().pk == last + 1


def test_under_the_same_key_sessions_come_back_byte_for_byte(run, file, client, remove_players):
    client.force_login(factories.make_player().user)
    before = list(Session.objects.values())
    run("backup", file)
    remove_players()
    run("restore", file)
    assert list(Session.objects.values()) == before


def test_a_new_key_keeps_log_ins_but_revives_none(run, file, settings, remove_players):
    user = factories.make_player().user
    old_device, new_device = Client(), Client()
    old_device.force_login(user)
    user.set_password(factories.PASSWORD)
    user.save()
    new_device.force_login(user)
    run("backup", file)
    remove_players()
    settings.SECRET_KEY = settings.SUDOKU_SECRET_KEY = "the new machine's"
    run("restore", file)
    assert new_device.get("/api/v1/me/").status_code == 200
    assert old_device.get("/api/v1/me/").status_code == 401


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (models.BinaryField(), bytes(range(256))),
        (models.DateField(), date(1, 1, 1)),
        (models.DateTimeField(), datetime(2026, 1, 2, 3, 4, 5, 6, UTC)),
        (models.DecimalField(max_digits=5, decimal_places=2), Decimal("1.10")),
        (models.DurationField(), timedelta(days=-3, microseconds=1)),
        (models.TimeField(), time(1, 2, 3, 4)),
        (models.UUIDField(), UUID(int=7)),
    ],
    ids=lambda given: type(given).__name__,
)
def test_a_value_that_json_lacks_reaches_the_database_unchanged(db, field, value):
    restored = converter(field)(json.loads(json.dumps(value, default=to_json)))
    saved = field.get_db_prep_save(value, connection)
    assert getattr(restored, "obj", restored) == getattr(saved, "obj", saved)

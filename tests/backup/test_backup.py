import gzip
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import Player
from games.models import Game
from solves.models import Attempt
from sudokusite.backup import archive, dump
from sudokusite.models import Installation
from tests import factories


def tables_in(file):
    tables = {}
    for entry in archive.read(file):
        if isinstance(entry, dict):
            columns, rows = entry["columns"], tables.setdefault(entry["table"], [])
        else:
            rows.append(dict(zip(columns, entry, strict=False)))
    return tables


def test_a_backup_holds_every_table_but_the_cache_the_counters_and_sent_forms(run, file):
    run("backup", file)
    models = dump.Schema.of(connection).models
    kept = {models[name]._meta.db_table for name in tables_in(file)}
    others = set(connection.introspection.table_names()) - kept
    left_out = {"core_cache", "core_counter", "core_sentform", "django_migrations"}
    assert others - {"accounts_secret_key"} == left_out | {"sudokusite_dailybackup"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_only_its_owner_can_read_a_backup_and_the_secret_key_is_not_in_it(run, file, settings):
    run("backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    assert settings.SECRET_KEY.encode() not in gzip.decompress(file.read_bytes())


def test_a_backup_replaces_an_earlier_one(run, file):
    run("backup", file)
    factories.make_guest()
    run("backup", file)
    assert len(tables_in(file)["accounts.player"]) == 1


def test_the_backup_of_a_lost_site_is_not_replaced_by_the_new_one(run, file):
    Installation.objects.get_or_create()
    factories.make_guest()
    run("backup", file)
    Player.objects.all().delete()
    run("backup", file)
    earlier = file.read_bytes()
    Installation.objects.update(uuid=uuid4())
    factories.make_guest()
    with pytest.raises(CommandError, match="is of another site"):
        run("backup", file)
    assert file.read_bytes() == earlier


def test_a_backup_that_names_no_site_is_not_replaced_by_a_larger_site(run, file):
    shutil.copy(Path(__file__).parent / "releases" / "1.1.0" / "site.backup", file)
    earlier = file.read_bytes()
    for number in range(1, archive.verify(file)["rows"]["accounts.player"] + 2):
        Player.objects.create(pk=number)
    with pytest.raises(CommandError, match="may be of another site"):
        run("backup", file)
    assert file.read_bytes() == earlier


@pytest.mark.parametrize("kept", ["a player", "a game"])
def test_a_backup_that_names_no_site_is_replaced_by_its_own_with_as_many_players(run, file, kept):
    guests = [factories.make_guest() for _ in range(3)]
    if kept == "a game":
        factories.make_game()
    Installation.objects.all().delete()
    run("backup", file)
    Installation.objects.create()
    Player.objects.exclude(pk=guests[1].pk if kept == "a player" else 0).delete()
    with pytest.raises(CommandError, match="Players there: 3"):
        run("backup", file)
    while Player.objects.count() < 3:
        factories.make_guest()
    run("backup", file)
    assert archive.verify(file)["site"]


# Named, because gzip's bytes hold the time, and parallel workers must agree on every test's name.
@pytest.mark.parametrize(
    "content", [b"my diary", gzip.compress(b'{"format":"other"}')], ids=["text", "other gzip"]
)
def test_another_file_is_never_overwritten(run, file, content):
    file.write_bytes(content)
    with pytest.raises(CommandError, match="exists and is not a backup"):
        run("backup", file)
    assert file.read_bytes() == content


def test_a_missing_folder_is_named(run, tmp_path):
    with pytest.raises(CommandError, match=r"nowhere.*No such file"):
        run("backup", tmp_path / "nowhere" / "site.backup")


def test_a_full_disk_leaves_the_earlier_backup_and_no_draft(run, file, monkeypatch):
    run("backup", file)
    earlier = file.read_bytes()

    def fail(_handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(CommandError, match="No space left"):
        run("backup", file)
    assert [path.read_bytes() for path in file.parent.iterdir()] == [earlier]


def test_a_database_from_a_newer_release_is_refused_since_tables_would_be_missed(run, file):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("leagues", "0001_initial")
    try:
        with pytest.raises(CommandError, match=r"newer release.*leagues.0001_initial"):
            run("backup", file)
    finally:
        recorder.record_unapplied("leagues", "0001_initial")


def test_log_ins_of_another_secret_key_are_reported(run, file, client, settings):
    client.force_login(factories.make_player().user)
    assert "another secret key" not in run("backup", file)
    settings.SECRET_KEY = settings.SUDOKU_SECRET_KEY = "not the server's"
    assert "another secret key: 1." in run("backup", file)


def test_people_play_between_its_tables_and_a_backup_shows_one_moment(run, file, monkeypatch):
    game = factories.make_game()
    factories.solve(factories.make_player(), game=game)
    run("backup", file)
    before = tables_in(file)

    def play():
        try:
            factories.solve(factories.make_guest(), game=Game.objects.get())
        finally:
            connection.close()

    def interrupted(entries):
        with ThreadPoolExecutor(1) as other_thread:
            for entry in entries:
                if isinstance(entry, dict):
                    other_thread.submit(play).result()
                yield entry

    write = archive.write
    monkeypatch.setattr(archive, "write", lambda *given: write(*given[:2], interrupted(given[2])))
    run("backup", file)
    assert Attempt.objects.solved().count() == Player.objects.count() == 1 + len(before)
    assert tables_in(file) == before

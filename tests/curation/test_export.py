import csv
import io
import json
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from games import exporting
from games.engine.formats.writers import FORMATS, Record
from games.engine.geometry import CLASSIC
from games.models import Game
from solves.models import Seen
from tests.contest_play import lobby
from tests.factories import make_game, make_player, start
from tests.formats.puzzles import A_ANSWER, A, read


@pytest.fixture
def games(db, monkeypatch):
    monkeypatch.setattr(exporting, "BATCH", 2)
    make_game(seed="tomorrow", status="reserved")
    return [make_game(seed="a"), make_game(seed="b", status="retired"), make_game("medium")]


def export(*arguments):
    out = io.StringIO()
    call_command("export_games", *map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def act(client, **fields):
    ids = list(Game.objects.values_list("pk", flat=True))
    chosen = {"action": "export_action", "_selected_action": ids}
    return client.post("/admin/games/game/", chosen | fields)


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_reads_back_the_same_without_future_dailies(games, name):
    assert read(export("--format", name)) == [game.puzzle for game in games]


@pytest.mark.parametrize("puzzle", [A, "0" + A_ANSWER[1:], A_ANSWER[:40] + "0" + A_ANSWER[41:]])
def test_no_grid_in_a_csv_looks_like_a_number(puzzle):
    lines = list(
        FORMATS["csv"].write([Record(puzzle, A_ANSWER, "easy", 9, "single", "23456789ab", CLASSIC)])
    )
    [row] = csv.DictReader(lines)
    for column in ("puzzle", "answer"):
        with pytest.raises(ValueError, match="could not convert"):
            float(row[column])
    assert read("\n".join(lines)) == [puzzle]


def test_games_are_chosen_by_level_and_status(games):
    assert export("--level", "medium").split() == [games[2].puzzle]
    assert export("--status", "reserved").split() == [Game.objects.get(status="reserved").puzzle]
    assert json.loads(export("--level", "master", "--format", "json")) == []


def test_the_extension_sets_the_format(games, tmp_path):
    export(tmp_path / "all.JSON")
    records = json.loads((tmp_path / "all.JSON").read_text())
    assert [record["answer"] for record in records] == [game.answer for game in games]


def test_a_failed_export_leaves_the_old_file(games, tmp_path, monkeypatch):
    def fill_the_disk(records):
        yield next(records).puzzle
        raise OSError(28, "No space left on device")

    monkeypatch.setitem(FORMATS, "lines", replace(FORMATS["lines"], write=fill_the_disk))
    (tmp_path / "all.txt").write_text("old")
    with pytest.raises(CommandError, match="No space left"):
        export(tmp_path / "all.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_admin_asks_for_the_format_before_anything_is_seen(curator_client, games):
    assert "1 future daily is left out" in act(curator_client).text
    assert not Seen.objects.exists()


@pytest.mark.parametrize("name", FORMATS)
def test_a_download_marks_its_games_seen(curator_client, curator, games, name):
    attempt = start(curator, games[0])
    content = b"".join(act(curator_client, format=name).streaming_content)
    attempt.refresh_from_db()
    assert read(content) == [game.puzzle for game in games]
    assert {seen.game for seen in Seen.objects.filter(player=curator)} == set(games)
    assert attempt.helped == (name in ("csv", "json"))


def test_a_contests_game_is_left_out_for_that_reason(curator_client, games, player):
    for host in (player, make_player()):
        lobby(host)
    page = act(curator_client).text
    assert "2 games are left out, because their contests have not ended" in page
    assert "1 future daily is left out" in page
    call_command(
        "export_games",
        variant="all",
        format="json",
        stdout=io.StringIO(),
        stderr=(said := io.StringIO()),
    )
    assert "dailies left out: 1.\nGames left out until their contests end: 2." in said.getvalue()

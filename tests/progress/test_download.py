import csv
import io
import json

import pytest

from clubs.membership import create_club
from core.spreadsheets import as_text
from progress import export
from progress.own_data_serializers import OwnDataSerializer
from solves.models import Challenge, Race
from solves.play.start import mark_seen
from tests.factories import PASSWORD, make_game, make_player, solve, start, winning_moves

pytestmark = pytest.mark.django_db


def test_the_json_holds_everything_of_ones_own_and_no_secret(api_as, monkeypatch):
    monkeypatch.setattr(export, "ROWS_AT_A_TIME", 2)
    player = make_player("李雷", password=PASSWORD, email="li@example.com")
    done, playing, printed = (make_game(seed=f"secret{number}") for number in range(3))
    reserved = make_game(seed="secret3", status="reserved")
    theirs = Challenge.objects.create(attempt=solve(make_player("Rival"), 45, done))
    solved = solve(player, 61, done)
    Race.objects.create(challenge=theirs, attempt=solved)
    mine = Challenge.objects.create(attempt=solved)
    start(player, playing)
    mark_seen(player, [printed.pk, reserved.pk])
    club = create_club(player, "=家").club

    response = api_as(player).get("/api/v1/me/export/")
    assert response.streaming
    text = response.getvalue().decode()
    data = json.loads(text)
    assert OwnDataSerializer(data=data).is_valid(raise_exception=True)
    assert data["account"].keys() == OwnDataSerializer().fields["account"].fields.keys()
    assert (data["version"], data["account"]["email"]) == (1, "li@example.com")
    assert data["attempts"][0]["moves"] == winning_moves(done.puzzle, done.answer)
    assert [one["answer"] for one in data["attempts"]] == [done.answer, None]
    assert {one["game"] for one in data["seen"]} == {done.code, playing.code, printed.code, None}
    assert [one["token"] for one in data["challenges"]] == [mine.token]
    assert data["races"] == [{"attempt": solved.pk, "against_ms": 45_000}]
    assert data["clubs"][0]["name"] == "=家"
    secrets = [done.seed, player.user.password, playing.answer, printed.puzzle, reserved.code]
    assert not [one for one in [*secrets, "Rival", theirs.token, club.invitation] if one in text]


def test_the_csv_opens_with_a_chinese_name_and_runs_no_formula(api_as):
    player = make_player('=李,"雷"')
    solve(player, 61.5)
    start(player)
    response = api_as(player).get("/api/v1/me/export/solves/", HTTP_ACCEPT="text/csv")
    body = response.getvalue()
    assert body.startswith(b"\xef\xbb\xbfplayer,")
    assert response["Content-Disposition"].startswith("attachment")
    [row] = csv.DictReader(io.StringIO(body.decode("utf-8-sig")))
    assert (row["player"], row["seconds"], row["ranked"]) == ('\'=李,"雷"', "61.5", "true")


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\uff1d1"])
def test_a_cell_that_starts_like_a_formula_becomes_text(cell):
    assert as_text(cell) == f"'{cell}"
    assert as_text(f"a;{cell}") == f"a;'{cell}"


@pytest.mark.parametrize("cell", ["", "Ann-Marie", "李雷", "2027-01-31", "a;b"])
def test_plain_text_is_left_alone(cell):
    assert as_text(cell) == cell


def test_a_guest_downloads_their_games(client):
    assert client.get("/me/data.json").url == "/me/"
    client.post("/start/", {"level": "easy"})
    assert 'href="/me/data.json"' in client.get("/me/").text
    data = json.loads(client.get("/me/data.json").getvalue())
    assert (data["account"]["guest"], len(data["attempts"])) == (True, 1)
    assert client.get("/me/solves.csv").getvalue().count(b"\r\n") == 1

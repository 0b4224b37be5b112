import tempfile
from base64 import b64decode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from accounts.models import Player
from core.limits import CPU_MS
from core.middleware import MAX_UPLOAD_BYTES
from core.models import SentForm
from front.photos import CAUSES, MAX_BYTES
from games.engine.photos.reading import SENTENCES
from games.models import Game
from tests.budgets import spent
from tests.factories import start
from tests.formats.puzzles import B
from tests.games_in_play import running
from tests.photos.drawing import photo_of

PHOTOS = "/api/v1/photos/"


@pytest.fixture
def visitor(db, client):
    client.get("/own/")
    return client


def send(client, data, **fields):
    return client.post(PHOTOS, {"photo": SimpleUploadedFile("photo.jpg", data), **fields})


def plain_png(side):
    file = BytesIO()
    Image.new("1", (side, side), 1).save(file, "PNG")
    return file.getvalue()


def test_a_large_picture_is_read_and_nothing_is_kept(visitor, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    reply = send(visitor, photo_of(B).ljust(MAX_BYTES, b"\0"))
    reading = reply.json()
    assert (reading["puzzle"], reading["warning"]) == (B, None)
    kind, _, picture = reading["picture"].partition(",")
    assert (kind, Image.open(BytesIO(b64decode(picture))).format) == (
        "data:image/jpeg;base64",
        "JPEG",
    )
    assert "no-store" in reply["Cache-Control"]
    assert [model.objects.count() for model in (Player, Game, SentForm)] == [0, 0, 0]
    assert list(tmp_path.iterdir()) == []


def test_a_reading_that_is_no_puzzle_comes_with_the_reason(visitor):
    digits = B[:54].ljust(81, "0")
    reading = send(visitor, photo_of(digits)).json()
    assert (reading["puzzle"], reading["warning"]["code"]) == (digits, "unsure_reading")
    assert "hard to read" in reading["warning"]["detail"]


@pytest.mark.parametrize(
    ("make", "status", "code", "words"),
    [
        (lambda: b"", 400, "picture_format", "JPEG or PNG"),
        (lambda: plain_png(300), 400, "no_grid", "no 9×9 Sudoku"),
        (lambda: plain_png(5000), 400, "too_many_pixels", "16 megapixels"),
        (lambda: bytes(MAX_BYTES + 1), 413, "picture_too_large", "16 MB"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(visitor, make, status, code, words):
    reply = send(visitor, make())
    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert words in reply.json()["detail"]


def test_every_cause_has_a_sentence():
    assert set(CAUSES) == set(SENTENCES)


def test_a_body_that_the_server_would_not_take_in_is_refused_unread(db):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = "a" * 32
    unreadable = BytesIO()
    unreadable.close()
    sent = {"CONTENT_TYPE": "multipart/form-data; boundary=b", "wsgi.input": unreadable}
    reply = client.generic("POST", PHOTOS, CONTENT_LENGTH=str(MAX_UPLOAD_BYTES + 1), **sent)
    assert reply.json()["code"] == "picture_too_large"


def test_reading_is_heavy_work(visitor):
    with spent(CPU_MS):
        assert send(visitor, b"small").status_code == 429


def test_a_picture_of_your_game_is_read_only_as_help(visitor, player, game):
    visitor.force_login(player.user)
    attempt, blank = start(player, game), game.puzzle.index("0")
    wrong = str(int(game.answer[blank]) % 9 + 1)
    picture = photo_of(game.puzzle[:blank] + wrong + game.puzzle[blank + 1 :])
    refusal = send(visitor, picture).json()
    assert (refusal["code"], refusal["attempt_id"]) == ("counts_as_help", attempt.pk)
    assert send(visitor, picture, as_help="true").status_code == 200
    attempt.refresh_from_db()
    assert attempt.helped


def test_a_picture_of_a_running_contests_game_is_refused(visitor):
    reply = send(visitor, photo_of(running().game.puzzle), as_help="true")
    assert (reply.status_code, reply.json()["code"]) == (409, "not_available")

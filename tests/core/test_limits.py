"""Each stated limit refuses with its cause, and a malformed call gets the one error shape."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from core.middleware import MAX_BODY_BYTES
from core.parsing import MAX_NESTING
from curation.models import ImportJob
from solves.models import Attempt
from solves.moves import MAX_ATTEMPT_CHANGES, MAX_BATCH_MOVES

START = "/api/v1/attempts/"
JSON = "application/json"


class Unreadable:
    def read(self, *size):
        raise AssertionError("The body was read.")

    readline = read


def refusal(response):
    body = response.json()
    assert body["detail"]
    return response.status_code, body["code"]


def save(api, attempt, count, revision=0):
    moves = [{"cell": attempt.game.puzzle.index("0"), "notes": [1], "t": 0}] * count
    batch = {"revision": revision, "batch": f"batch {revision}", "moves": moves}
    return api.post(f"{START}{attempt.pk}/moves/", batch)


def test_a_body_may_fill_the_limit_and_no_more(api, game):
    body = json.dumps({"game": game.code}).ljust(MAX_BODY_BYTES)
    assert refusal(api.post(START, body + " ", content_type=JSON)) == (413, "body_too_large")
    assert api.post(START, body, content_type=JSON).status_code == 201


@pytest.mark.parametrize("path", [START, "/own/", "/accounts/login/", "/admin/login/"])
@pytest.mark.parametrize(
    "kind", [JSON, "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"]
)
def test_an_oversized_length_is_refused_before_the_body_is_read(db, path, kind):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = "a" * 32
    sent = {"CONTENT_LENGTH": str(10**12), "CONTENT_TYPE": kind, "wsgi.input": Unreadable()}
    response = client.generic("POST", path, **sent)
    assert response.status_code == 413
    assert f"limit of {MAX_BODY_BYTES} bytes" in response.text


def test_an_import_takes_a_larger_upload_than_a_form(curator_client, game):
    def upload(path):
        lines = f"{game.puzzle}\n".encode() * (MAX_BODY_BYTES // 80)
        return curator_client.post(path, {"file": SimpleUploadedFile("many.txt", lines)})

    assert upload("/own/").status_code == 413
    assert upload("/admin/curation/importjob/add/").status_code == 302
    assert ImportJob.objects.get().name == "many.txt"


def test_too_many_fields_are_refused_with_the_cause(api, client):
    fields = "&".join(["cell=1"] * 1001)
    page = client.post("/own/", fields, content_type="application/x-www-form-urlencoded")
    assert page.status_code == 400
    assert "at most 1000 fields" in page.text
    assert refusal(api.get(f"{START}?{fields}")) == (400, "too_many_fields")


def test_json_may_nest_to_the_limit_and_no_deeper(api, game):
    def start(depth):
        inner = "[" * (depth - 1) + "]" * (depth - 1)
        return api.post(START, f'{{"game": "{game.code}", "x": {inner}}}', content_type=JSON)

    assert refusal(start(MAX_NESTING + 1)) == (400, "too_deep")
    assert refusal(start(200_000)) == (400, "too_deep")
    assert start(MAX_NESTING).status_code == 201


def test_a_batch_over_the_limit_saves_nothing_and_costs_no_rank(api, attempt):
    assert refusal(save(api, attempt, MAX_BATCH_MOVES + 1)) == (400, "batch_too_large")
    assert save(api, attempt, MAX_BATCH_MOVES).json()["revision"] == 1
    assert Attempt.objects.get().ranked


def test_an_attempt_over_the_limit_can_still_be_finished_unranked(api, attempt):
    batches = MAX_ATTEMPT_CHANGES // MAX_BATCH_MOVES
    for revision in range(batches):
        assert save(api, attempt, MAX_BATCH_MOVES, revision).status_code == 200
    assert refusal(save(api, attempt, 1, batches)) == (400, "too_many_moves")
    solve = api.post(f"{START}{attempt.pk}/finish/", {"board": attempt.game.answer}).json()
    assert (solve["status"], solve["unranked_reason"]) == ("solved", "too_many_moves")


@pytest.mark.parametrize(
    ("method", "path", "kind", "body", "expected"),
    [
        ("POST", START, "text/plain", "{}", (415, "unsupported_media_type")),
        (
            "POST",
            START,
            "application/x-www-form-urlencoded",
            "a=b",
            (415, "unsupported_media_type"),
        ),
        ("POST", START, "multipart/form-data", "a", (415, "unsupported_media_type")),
        ("POST", START, JSON, "{", (400, "bad_json")),
        ("POST", START, JSON, "[]", (400, "bad_json")),
        ("POST", START, JSON, b'{"level": "\xff"}', (400, "bad_json")),
        ("POST", START, JSON, '{"level": NaN}', (400, "bad_json")),
        pytest.param("POST", START, JSON, f'{{"a": {"9" * 5000}}}', (400, "bad_json"), id="long"),
        ("PUT", START, JSON, "{}", (405, "method_not_allowed")),
        ("GET", f"{START}1/finish/", JSON, "", (405, "method_not_allowed")),
        ("POST", "/api/v1/attempts", JSON, "{}", (404, "missing_slash")),
        ("GET", "/api/v1/me", JSON, "", (404, "missing_slash")),
        ("POST", "/api/v1/nothing/", JSON, "{}", (404, "not_found")),
    ],
)
def test_a_malformed_call_gets_the_one_error_shape(api, method, path, kind, body, expected):
    assert refusal(api.generic(method, path, body, content_type=kind)) == expected


@pytest.mark.parametrize("kind", ["", JSON, "application/x-www-form-urlencoded"])
def test_calls_that_need_no_body_take_an_empty_one(api, attempt, kind):
    statuses = [
        api.generic("POST", f"{START}{attempt.pk}/{verb}/", CONTENT_TYPE=kind).json()["status"]
        for verb in ("pause", "resume", "hint", "check", "give-up")
    ]
    assert statuses == ["paused", "playing", "playing", "playing", "given_up"]

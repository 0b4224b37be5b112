import pytest

from solves.models import Attempt, Batch
from solves.moves import MAX_ATTEMPT_CHANGES, MAX_BATCH_MOVES, NewBatch
from solves.play.save import save_moves
from tests.factories import make_player
from tests.parallel import at_once


@pytest.fixture
def blank(game):
    return game.puzzle.index("0")


@pytest.fixture
def send(api, attempt):
    def post(moves, revision=0, batch=None):
        body = {"revision": revision, "batch": batch or f"b{revision}", "moves": moves}
        return api.post(f"/api/v1/attempts/{attempt.pk}/moves/", body)

    return post


@pytest.fixture
def state(api, attempt):
    return lambda: api.get(f"/api/v1/attempts/{attempt.pk}/").json()


def test_digits_and_notes_are_saved(send, state, blank):
    assert send([{"cell": blank, "digit": 5, "t": 1}]).json()["revision"] == 1
    send([{"cell": blank, "notes": [9, 2], "t": 2}], revision=1)
    assert (state()["board"][blank], state()["notes"][blank]) == ("5", [2, 9])


def test_undo_redo_and_restart_reach_into_earlier_batches(send, state, blank):
    send([{"cell": blank, "digit": 5, "t": 1}])
    digits = []
    for revision, command in enumerate(["undo", "redo", "restart", "undo"], 1):
        send([{command: True, "t": 2}], revision)
        digits.append(state()["board"][blank])
    assert digits == ["0", "5", "0", "5"]


def test_a_resent_batch_succeeds_once(send, state, blank):
    replies = [send([{"cell": blank, "digit": 5, "t": 1}]) for _ in range(2)]
    assert [reply.json()["revision"] for reply in replies] == [1, 1]
    assert len(state()["moves"]) == 1


def test_a_batch_resent_with_the_newer_revision_is_still_saved_once(send, state, blank):
    for revision in (0, 1):
        reply = send([{"cell": blank, "digit": 5, "t": 1}], revision, batch="same")
    assert (reply.json()["revision"], len(state()["moves"])) == (1, 1)


def test_a_stale_revision_gets_the_current_state(send, blank):
    send([{"cell": blank, "digit": 5, "t": 1}])
    reply = send([{"cell": blank, "digit": 6, "t": 1}], batch="other")
    assert (reply.status_code, reply.json()["attempt"]["board"][blank]) == (409, "5")


def test_a_move_on_a_given_refuses_the_whole_batch(send, state, game, blank):
    given = next(cell for cell, digit in enumerate(game.puzzle) if digit != "0")
    reply = send([{"cell": blank, "digit": 1, "t": 1}, {"cell": given, "digit": 1, "t": 2}])
    assert (reply.status_code, reply.json()["code"]) == (400, "move_on_given")
    assert (state()["board"], state()["revision"]) == (game.puzzle, 0)


@pytest.mark.parametrize(
    ("moves", "field"),
    [
        ([{"cell": 81, "digit": 1, "t": 1}], "moves.0.cell"),
        ([{"cell": -1, "digit": 1, "t": 1}], "moves.0.cell"),
        ([{"cell": 1, "digit": 10, "t": 1}], "moves.0.digit"),
        ([{"cell": 1, "digit": "1", "t": 1}], "moves.0.digit"),
        ([{"cell": True, "digit": 1, "t": 1}], "moves.0.cell"),
        ([{"cell": 1, "digit": 1, "t": -1}], "moves.0.t"),
        ([{"cell": 1, "notes": [0], "t": 1}], "moves.0.notes"),
        ([{"cell": 1, "t": 1}], "moves.0"),
        ([{"changes": [3], "t": 1}], "moves.0.changes.0"),
        ([{"undo": True, "redo": True, "t": 1}], "moves.0"),
        ([{"undo": False, "t": 1}], "moves.0.undo"),
        ([None], "moves.0"),
        ("all", "moves"),
    ],
)
def test_a_bad_move_is_named_and_changes_nothing(send, moves, field):
    reply = send(moves)
    assert (reply.status_code, list(reply.json()["fields"])) == (400, [field])
    assert not Batch.objects.exists()


@pytest.mark.parametrize(
    ("raw", "status", "code"),
    [
        ("{", 400, "bad_json"),
        ('{"revision": NaN}', 400, "bad_json"),
        ('{"a":' + "[" * 20 + "]" * 20 + "}", 400, "too_deep"),
        ("[" * 100_000, 400, "too_deep"),
        (" " * 3_000_000, 413, "body_too_large"),
    ],
    ids=["cut", "nan", "deep", "very deep", "large"],
)
def test_a_bad_body_names_the_cause(api, attempt, raw, status, code):
    reply = api.post(f"/api/v1/attempts/{attempt.pk}/moves/", raw, content_type="application/json")
    assert (reply.status_code, reply.json()["code"]) == (status, code)


def test_someone_elses_attempt_is_not_found(api_as, attempt, game):
    other = api_as(make_player())
    body = {"revision": 0, "batch": "a", "moves": [], "board": game.answer}
    url = f"/api/v1/attempts/{attempt.pk}/"
    verbs = ["moves/", "finish/", "pause/", "resume/", "give-up/"]
    replies = [other.get(url), *(other.post(url + verb, body) for verb in verbs)]
    assert {reply.json()["code"] for reply in replies} == {"unknown_attempt"}
    assert other.get("/api/v1/attempts/").json()["results"] == []


def test_an_oversized_batch_is_refused(send):
    reply = send([{"undo": True, "t": 1}] * (MAX_BATCH_MOVES + 1))
    assert reply.json()["code"] == "batch_too_large"


def test_a_full_log_is_refused_but_the_game_can_be_finished_unranked(send, api, attempt, game):
    Attempt.objects.update(change_count=MAX_ATTEMPT_CHANGES)
    assert send([{"undo": True, "t": 1}]).json()["code"] == "too_many_moves"
    solve = api.post(f"/api/v1/attempts/{attempt.pk}/finish/", {"board": game.answer}).json()
    assert (solve["status"], solve["unranked_reason"]) == ("solved", "too_many_moves")


@pytest.mark.django_db(transaction=True)
def test_a_batch_resent_in_parallel_is_saved_once(player, attempt, blank):
    batch = NewBatch(0, "a", [{"cell": blank, "digit": 1, "t": 1}])
    assert {reply[0] for reply in at_once(lambda: save_moves(player, attempt.pk, batch))} == {1}
    assert Batch.objects.count() == 1

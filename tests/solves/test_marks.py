import json

import pytest

from games.engine.geometry import CLASSIC
from solves.board import Board
from solves.fair_play import order_of_moves
from solves.hints import hint_for, lost_notes
from solves.models import Batch


@pytest.fixture
def blank(game):
    return game.puzzle.index("0")


@pytest.fixture
def given(game):
    return next(cell for cell, digit in enumerate(game.puzzle) if digit != "0")


@pytest.fixture
def state(api, attempt):
    return lambda: api.get(f"/api/v1/attempts/{attempt.pk}/").json()


@pytest.fixture
def send(api, attempt, state):
    def post(*moves):
        revision = state()["revision"]
        timed = [move | {"t": 1} for move in moves]
        body = {"revision": revision, "batch": f"b{revision}", "moves": timed}
        return api.post(f"/api/v1/attempts/{attempt.pk}/moves/", body)

    return post


def test_marks_are_saved_undone_redone_and_restarted_and_stay_ranked(send, state, blank, given):
    send({"cell": blank, "corner": [9, 2, 2]}, {"cell": given, "colour": 6})
    seen = []
    for command in ["undo", "redo", "restart", "undo"]:
        send({command: True})
        now = state()
        seen.append((now["corner"][blank], now["colour"][given]))
    assert seen == [([2, 9], 0), ([2, 9], 6), ([], 0), ([2, 9], 6)]
    assert (now["ranked"], now["board"], any(now["notes"])) == (True, now["puzzle"], False)


@pytest.mark.parametrize(
    "more",
    [{"corner": [1]}, {"eliminated": [1]}, {"colour": 1, "digit": 1}, {"colour": 1, "notes": []}],
)
def test_a_given_takes_nothing_but_a_colour(send, given, more):
    assert send({"cell": given, **more}).json()["code"] == "move_on_given"


def test_a_bad_mark_or_branch_is_named_and_changes_nothing(send, blank):
    bad = [
        ({"cell": 81, "colour": 1}, "cell"),
        ({"cell": -1, "corner": [1]}, "cell"),
        *(({"cell": blank, "colour": each}, "colour") for each in [7, -1, "red", True, None, 1.5]),
        *(({"cell": blank, "corner": each}, "corner") for each in [[0], [10], "12", [[1]], None]),
        *(({"cell": blank, "eliminated": each}, "eliminated") for each in [[0], "12", None]),
        ({"changes": [{"cell": blank, "colour": 7}]}, "changes.0.colour"),
        ({"changes": []}, "changes"),
        ({"changes": {}, "branch": "start"}, "changes"),
        ({"changes": [], "branch": ["start"]}, "branch"),
        ({"undo": True, "branch": "back"}, "branch"),
    ]
    for move, field in bad:
        reply = send(move)
        assert (reply.status_code, list(reply.json()["fields"])) == (400, [f"moves.0.{field}"])
    assert not Batch.objects.exists()


def test_a_branch_is_ranked_and_each_of_its_moves_is_one_undo(send, state, blank):
    send({"cell": blank, "digit": 1}, {"changes": [], "branch": "start"})
    send({"cell": blank, "digit": 2}, {"changes": [{"cell": blank, "digit": 1}], "branch": "back"})
    digits = []
    for _ in range(4):
        send({"undo": True})
        digits.append(state()["board"][blank])
    assert (digits, state()["ranked"]) == (["2", "1", "1", "0"], True)


def test_marks_are_in_the_players_own_data(api, send, blank):
    send({"cell": blank, "corner": [3], "colour": 2})
    data = json.loads(b"".join(api.get("/api/v1/me/export/").streaming_content))
    assert data["attempts"][0]["moves"] == [{"cell": blank, "corner": [3], "colour": 2, "t": 1}]


def test_hints_and_fair_play_pass_over_marks(game, blank):
    right = int(game.answer[blank])
    marks = [{"cell": blank, "corner": each, "colour": 1} for each in ([right], [right % 9 + 1])]
    plain, marked = Board(game.puzzle), Board(game.puzzle, marks)
    assert hint_for(marked, game.answer, CLASSIC) == hint_for(plain, game.answer, CLASSIC)
    blanks = [cell for cell, digit in enumerate(game.puzzle) if digit == "0"]
    digits = [{"cell": cell, "digit": int(game.answer[cell])} for cell in blanks]
    scores = [
        order_of_moves(game.puzzle, game.answer, log, CLASSIC).score
        for log in (digits, marks + digits)
    ]
    assert scores[0] == scores[1] is not None


@pytest.mark.parametrize(("ending", "by_hand"), [("back", False), ("keep", True)])
def test_a_note_lost_in_an_abandoned_branch_was_never_taken_out(game, blank, ending, by_hand):
    right = int(game.answer[blank])
    other = {"cell": blank, "notes": [right % 9 + 1]}
    both = {"cell": blank, "notes": sorted([right, right % 9 + 1])}
    between = {"cell": game.puzzle.rindex("0"), "notes": [1]}
    log = [other, {"changes": [], "branch": "start"}, both, between]
    log.append({"changes": [other], "branch": ending})
    assert ((blank, right) in lost_notes(Board(game.puzzle, log), CLASSIC).by_hand) == by_hand

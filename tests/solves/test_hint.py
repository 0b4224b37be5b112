import re

import pytest

from accounts.preferences import change_preferences
from games.engine.levels import LEVELS
from games.engine.solver import solve
from games.models import Game
from leaderboards.models import BestTime
from solves.models import Attempt
from tests.factories import complete, make_game, start, winning_moves

BEYOND_TECHNIQUES = (
    "100007090030020008009600500005300900010080002600004000300000010040000007007000300"
)


class Session:
    def __init__(self, api, attempt, language="en"):
        self.api, self.url, self.revision = api, f"/api/v1/attempts/{attempt.pk}/", 0
        self.headers = {"Accept-Language": language}

    def hint(self):
        return self.api.post(self.url + "hint/", headers=self.headers).json()

    def change(self, *changes):
        moves = [{"changes": changes, "t": 1}]
        body = {"revision": self.revision, "batch": f"b{self.revision}", "moves": moves}
        self.revision = self.api.post(self.url + "moves/", body).json()["revision"]

    def follow_hints(self):
        hints = []
        while "hint" in (reply := self.hint()):
            hints.append(reply["hint"])
            self.change(*reply["hint"]["changes"])
            assert len(hints) < 400
        assert reply["code"] == "already_right"
        finished = self.api.post(self.url + "finish/", {"board": reply["attempt"]["board"]})
        return hints, finished.json()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh-hans"])
@pytest.mark.parametrize("level", LEVELS)
def test_hints_alone_solve_a_game_unranked(api, player, level, language):
    attempt = start(player, make_game(level, seed=language))
    hints, solved = Session(api, attempt, language).follow_hints()
    assert (solved["status"], solved["unranked_reason"]) == ("solved", "help")
    assert {hint["kind"] for hint in hints} == {"step"}
    assert not BestTime.objects.exists()
    for hint in hints:
        texts = [stage["text"] for stage in hint["stages"]]
        assert len(set(texts)) == 3
        for text in texts:
            assert not re.search(r"[%{}_]", text)
            assert bool(re.search("[一-鿿]", text)) == (language == "zh-hans")


def test_a_puzzle_beyond_the_techniques_can_still_be_hinted_through(api, player, db):
    puzzle = BEYOND_TECHNIQUES
    game = Game.objects.create(puzzle=puzzle, answer=solve(puzzle), level_id="master", score=0)
    hints, solved = Session(api, start(player, game)).follow_hints()
    assert solved["status"] == "solved"
    assert "reveal" in {hint["kind"] for hint in hints}


@pytest.mark.parametrize("kind", ["wrong_digit", "missing_note"])
def test_a_mistake_is_pointed_out_first_and_mended(api, attempt, game, kind):
    last = winning_moves(game.puzzle, game.answer)[-1]
    other = last["digit"] % 9 + 1
    session = Session(api, attempt)
    session.change({"cell": last["cell"], "notes": [last["digit"], other]})
    session.change(
        {"cell": last["cell"]} | ({"digit": other} if "digit" in kind else {"notes": [other]})
    )
    hint = session.hint()["hint"]
    assert (hint["kind"], hint["stages"][1]["cells"]) == (kind, [last["cell"]])
    session.change(*hint["changes"])
    assert session.hint()["hint"]["kind"] == "step"


def test_one_hint_makes_no_move_and_rules_out_a_personal_best(api, attempt, game):
    reply = Session(api, attempt).hint()
    assert (reply["board"], reply["ranked"]) == (game.puzzle, False)
    assert game.answer not in str(reply)
    complete(attempt)
    assert api.get("/api/v1/me/").json()["levels"][0]["best_ms"] is None


def test_practice_is_on_no_level_leaderboard_and_never_dealt(api):
    reply = api.post("/api/v1/attempts/", {"practice": "x_wing"}).json()
    attempt = complete(Attempt.objects.get(pk=reply["id"], source="practice"))
    assert [best.leaderboard for best in BestTime.objects.all()] == [f"game:{attempt.game_id}"]
    assert not Game.objects.dealable().exists()


@pytest.mark.parametrize("clear_notes", [True, False])
def test_a_hints_digit_clears_notes_only_if_the_player_has_that_on(api, attempt, clear_notes):
    change_preferences(attempt.player, {"clear_notes": clear_notes})
    session = Session(api, attempt)
    blanks = [cell for cell, digit in enumerate(attempt.game.puzzle) if digit == "0"]
    session.change(*({"cell": cell, "notes": list(range(1, 10))} for cell in blanks))
    before = session.hint()
    session.change(*before["hint"]["changes"])
    after = session.hint()
    assert after["board"].count("0") == len(blanks) - 1
    assert (after["notes"] != before["notes"]) == clear_notes

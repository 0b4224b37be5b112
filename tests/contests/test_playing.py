"""A contest's game: entering it, what it refuses, its end, and what is left afterwards."""

import json
import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from contests import secrecy
from contests.joining import enter
from curation import changes
from curation.scheduling import CannotSchedule, next_free_day, schedule
from games.models import Game
from leaderboards.models import BestTime
from ratings.calibrate import recount_player
from ratings.models import Rating
from solves.models import Attempt
from solves.play.contest import close_all_overdue
from tests import factories
from tests.staged_contest import run_out, stage, win

pytestmark = pytest.mark.django_db


class Caller:
    def __init__(self):
        self.player, self.client = factories.make_player(), Client()
        self.client.force_login(self.player.user)

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    def get(self, path):
        return self.client.get(f"/api/v1/{path}")


def refusal(reply):
    return reply.status_code, reply.json()["code"]


@pytest.fixture
def ann():
    return Caller()


@pytest.fixture
def bo():
    return Caller()


@pytest.fixture
def contest(ann, bo):
    return stage(ann.player, bo.player, started_s=90)


@pytest.fixture
def own(ann, contest):
    """The address of Ann's attempt."""
    return f"attempts/{enter(ann.player, contest.code)[0].pk}/"


@pytest.mark.parametrize("started_s", [None, -3])
def test_nobody_enters_before_the_countdown_ends(ann, started_s):
    code = stage(ann.player, started_s=started_s).code
    assert refusal(ann.post("attempts/", contest=code)) == (409, "contest_not_started")
    assert ann.client.post("/start/", {"contest": code}).status_code == 409
    assert not Attempt.objects.exists()


def test_a_latecomer_gets_one_attempt_whose_clock_is_already_running(ann, contest):
    first, second = (ann.post("attempts/", contest=contest.code) for _ in range(2))
    assert (first.status_code, second.status_code) == (201, 200)
    attempt = first.json()
    assert (attempt["id"], attempt["contest"]) == (second.json()["id"], contest.code)
    assert attempt["elapsed_ms"] >= 90_000


def test_someone_who_has_not_joined_is_refused(contest):
    assert refusal(Caller().post("attempts/", contest=contest.code)) == (403, "not_joined")


def test_the_form_ignores_the_setting_for_relaxed_play(ann, contest):
    ann.player.preferences = {"relaxed": True}
    ann.player.save()
    page = ann.client.post("/start/", {"contest": contest.code}, follow=True)
    assert contest.game.puzzle in page.text
    assert contest.game.answer not in page.text


def test_pauses_help_and_relaxed_play_are_refused(ann, contest, own):
    replies = [ann.post(f"{own}{verb}/") for verb in ("pause", "hint", "check")]
    replies.append(ann.post("attempts/", contest=contest.code, relaxed=True))
    replies.append(ann.post(f"{own}finish/", board=contest.game.answer, late="pause"))
    assert {refusal(reply) for reply in replies} == {(409, "not_in_contest")}
    assert ann.get(own).json()["ranked"]


def test_a_late_finish_is_timed_by_its_arrival_without_a_question(ann, contest, own):
    solve = ann.post(f"{own}finish/", board=contest.game.answer, finished_t=1000).json()
    assert (solve["status"], solve["answer"]) == ("solved", contest.game.answer)
    assert solve["elapsed_ms"] >= 90_000


def test_whoever_has_given_up_cannot_ask_whether_a_board_is_right(ann, contest, own):
    assert "answer" not in ann.post(f"{own}give-up/").json()
    boards = (contest.game.answer, contest.game.answer[::-1])
    replies = {refusal(ann.post(f"{own}finish/", board=board)) for board in boards}
    assert replies == {(409, "attempt_over")}


def test_after_the_end_an_attempt_takes_no_move_and_has_a_result_and_a_review(ann, contest, own):
    game = contest.game
    moves = factories.winning_moves(game.puzzle, game.answer)
    ann.post(f"{own}moves/", revision=0, batch="in time", moves=moves[:2])
    run_out(contest)
    late = {"revision": 1, "batch": "late", "moves": moves[2:]}
    assert refusal(ann.post(f"{own}moves/", **late)) == (409, "attempt_over")
    assert refusal(ann.post(f"{own}finish/", board=game.answer, **late)) == (409, "attempt_over")
    assert ann.get(f"{own}review/").status_code == 200
    ended = ann.get(own).json()
    assert (ended["unranked_reason"], ended["elapsed_ms"]) == ("time_up", 20 * 60_000)
    assert (len(ended["moves"]), ended["answer"]) == (2, game.answer)
    assert ann.client.get(f"/result/{ended['id']}/").status_code == 200


@pytest.mark.parametrize("page", ["/", "/api/v1/attempts/", None])
def test_an_abandoned_attempt_is_not_left_in_progress(ann, contest, own, page):
    run_out(contest)
    _ = ann.client.get(page) if page else close_all_overdue()
    assert Attempt.objects.get().ran_out_of_time


def test_nobody_enters_after_the_end_but_the_link_opens(bo, contest):
    code = contest.game.code
    assert refusal(bo.post("attempts/", game=code)) == (404, "game_in_contest")
    run_out(contest)
    assert refusal(bo.post("attempts/", contest=contest.code)) == (409, "contest_over")
    attempt = bo.post("attempts/", game=code).json()
    assert (attempt["contest"], attempt["ranked"]) == (None, True)


def test_a_solve_is_on_its_games_leaderboard_only_and_moves_no_rating(ann, contest):
    solve = win(ann.player, contest)
    run_out(contest)
    recount_player(ann.player)
    assert solve.counts
    assert [row.leaderboard for row in BestTime.objects.all()] == [f"game:{contest.game_id}"]
    assert not Rating.objects.filter(solves__gt=0).exists()
    assert ann.player.user.username in ann.get(f"games/{contest.game.code}/leaderboard/").text


def test_a_held_solve_is_off_the_leaderboard_but_still_wins(ann, bo, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 500
    contest = stage(ann.player, bo.player, started_s=0)
    assert win(ann.player, contest).review == "held"
    assert not BestTime.objects.exists()
    assert bo.get(f"contests/{contest.code}/").json()["standings"][0]["elapsed_ms"] is not None


@pytest.mark.parametrize("variant", ["classic", "killer"])
def test_its_givens_cannot_be_entered_even_with_a_right_or_wrong_digit_added(ann, variant):
    contest = stage(ann.player, started_s=90, variant=variant)
    shape = ann.post("attempts/", contest=contest.code).json()
    game, outsider = contest.game, Caller()
    blank = game.puzzle.index("0")
    for digit in ("0", game.answer[blank], str(int(game.answer[blank]) % 9 + 1)):
        puzzle = game.puzzle.replace("0", digit, 1)
        text = json.dumps({"puzzle": puzzle, "variant": variant, "cages": shape["cages"]})
        assert refusal(outsider.post("games/", puzzle=text)) == (409, "not_available")
        assert outsider.client.post("/own/", {"puzzle": text}).status_code == 409
    assert Game.objects.count() == 1


def test_a_new_game_is_not_exported_published_or_scheduled(curator):
    game = secrecy.new_game("easy", "classic")
    exported = StringIO()
    call_command("export_games", "-", status=["reserved"], stdout=exported, stderr=StringIO())
    assert game.puzzle.replace("0", "") not in re.sub(r"[^1-9]", "", exported.getvalue())
    assert changes.possible_for(game) == set()
    with pytest.raises(CannotSchedule, match="contest"):
        schedule(curator.user, game.pk, next_free_day("easy"))

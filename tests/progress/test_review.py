from itertools import takewhile

import pytest

from games.engine.hindsight import RANKS, steps_to_end
from games.engine.solver import solve as answer_of
from games.models import Game
from progress.reviews import MAX_MISTAKES, MAX_STALLS
from ratings.models import TechniqueTimes
from services.finish import finish
from solves.models import Attempt
from solves.moves import MAX_ATTEMPT_CHANGES
from solves.play.finish import give_up
from solves.play.help import take_hint
from solves.play.save import pause, resume
from tests.engine.positions import NEEDS_TRIAL
from tests.factories import make_game, make_player, solve, start, wait, winning_moves
from tests.played_games import end, get, logical_moves, path_of, wrong
from tests.reading import read
from tests.solves.hint_checker import confirms, follows, shown_candidates_are_true
from tests.solves.logs import send, wrong_digits

CALLS = ["review/", "review/steps/"]


def spans(review):
    return [(stall["start_ms"], stall["ms"]) for stall in review["stalls"]]


@pytest.mark.parametrize("seed", range(3))
def test_a_master_games_stalls_each_have_a_step_that_is_true_of_the_board(api, player, seed):
    game, needed = make_game("master", seed), []

    def seconds(_number, before):
        needed.append(max(before, key=RANKS.get))
        return 60 if len(before) > 1 else 2

    moves = logical_moves(game, seconds)
    review = get(api, end(start(player, game), moves, moves[-1]["t"]))
    assert set(review["techniques"]) == {step.technique for step in path_of(game.puzzle)}
    assert review["techniques"][-1] == game.hardest
    assert [step["technique"] for step in review["steps"]] == needed
    assert sum(step["ms"] for step in review["steps"]) == moves[-1]["t"]
    assert len(review["stalls"]) == sum(step["ms"] == 60_000 for step in review["steps"]) > 0
    assert game.hardest in [stall["technique"] for stall in review["stalls"]]
    for stall in review["stalls"]:
        steps = [*stall["step"]["rests_on"], stall["step"]]
        assert stall["grid"].count("0") == game.blanks - stall["move"]
        assert confirms(stall["grid"], steps)
        assert shown_candidates_are_true(stall["grid"], steps)
        assert max((step["technique"] for step in steps), key=RANKS.get) == stall["technique"]


@pytest.mark.parametrize(("pace", "long", "stalls"), [(1, 19, 0), (1, 20, 1), (30, 120, 1)])
def test_a_stall_is_long_for_the_players_own_pace(api, attempt, pace, long, stalls):
    moves = logical_moves(attempt.game, lambda number, _before: long if number == 9 else pace)
    # The time after the last digit is no stall, since nothing was left to find.
    review = get(api, end(attempt, moves, moves[-1]["t"] + 500_000))
    assert spans(review) == [(9000 * pace, 1000 * long)] * stalls


def test_a_game_of_long_waits_lists_its_longest(api, attempt):
    long = {5: 80, 9: 119, 20: 45, 30: 60}
    moves = logical_moves(attempt.game, lambda number, _before: long.get(number, 30))
    review = get(api, end(attempt, moves, moves[-1]["t"]))
    assert [stall["ms"] for stall in review["stalls"]] == [80_000, 119_000, 60_000]
    assert (review["stall_ms"], review["more_stalls"]) == (60_000, False)


@pytest.mark.parametrize("variant", ["classic", "killer"])
def test_the_replay_and_the_review_name_the_same_step(api, player, variant):
    game = make_game("master" if variant == "classic" else "hard", variant=variant)
    path = [step for _board, step in steps_to_end(game.puzzle, game.answer, game.geometry)]
    easier = takewhile(lambda step: step.technique != game.hardest, path)
    moves = [{"cell": c, "digit": digit, "t": 1} for step in easier for c, digit in step.placements]
    attempt = end(start(player, game), moves, 90_000)
    replayed, (reviewed,) = get(api, attempt, "replay/")["stall"], get(api, attempt)["stalls"]
    assert reviewed["technique"] == game.hardest
    assert (replayed["board"], replayed["hint"]) == (reviewed["grid"], reviewed["step"])
    page = read(player, f"/replay/{attempt.pk}/").text
    for step in (*reviewed["step"]["rests_on"], reviewed["step"]):
        assert step["stages"][2]["text"] in page


def test_time_spent_on_notes_and_marks_is_part_of_a_stall(api, attempt):
    first = logical_moves(attempt.game)[0]
    marks = [{"notes": [1, 2]}, {"corner": [3]}, {"colour": 4}]
    moves = [{"cell": first["cell"], "t": 10_000 * n, **mark} for n, mark in enumerate(marks, 1)]
    moves += [{"undo": True, "t": 35_000}, first | {"t": 40_000}]
    review = get(api, end(attempt, moves, 41_000))
    assert (spans(review), review["stalls"][0]["move"]) == ([(0, 40_000)], 4)
    assert [tuple(moment.values()) for moment in review["timeline"]] == [
        (0, 0, 0, 0),
        (40_000, 5, 1, 0),
    ]


def test_a_mistake_stands_until_undo_restart_or_another_digit_takes_it_off(api, attempt):
    one, two = logical_moves(attempt.game)[:2]
    moves = [
        wrong(one, 1000),
        {"undo": True, "t": 3000},
        {"redo": True, "t": 4000},
        {"restart": True, "t": 7000},
        {"undo": True, "t": 8000},
        one | {"t": 12_000},
        wrong(two, 13_000),
    ]
    review = get(api, end(attempt, moves, 60_000))
    assert [(m["cell"], m["at_ms"], m["stood_ms"], m["mended"]) for m in review["mistakes"]] == [
        (one["cell"], 1000, 2000, True),
        (one["cell"], 4000, 3000, True),
        (one["cell"], 8000, 4000, True),
        (two["cell"], 13_000, 47_000, False),
    ]
    [stall] = review["stalls"]
    assert (stall["step"]["kind"], stall["technique"]) == ("wrong_digit", None)
    assert stall["wrong"] == [two["cell"]]


def test_a_digit_that_is_placed_again_is_timed_once(api, attempt):
    one, two = logical_moves(attempt.game)[:2]
    both = [{"cell": move["cell"], "digit": move["digit"]} for move in (one, two)]
    moves = [one, {"restart": True, "t": 3000}, {"changes": both, "t": 9000}]
    steps = get(api, end(attempt, moves, 9000))["steps"]
    assert [(step["cell"], step["ms"]) for step in steps] == [
        (one["cell"], 2000),
        (two["cell"], 7000),
    ]


def test_help_belongs_to_the_step_during_which_it_was_asked_for(api, player, attempt):
    moves = logical_moves(attempt.game, lambda number, _before: 100 if number == 3 else 2)
    send(attempt, moves[:3])
    wait(attempt, 50)
    take_hint(player, attempt.pk)
    pause(player, attempt.pk)
    wait(attempt, 3600)
    resume(player, attempt.pk)
    take_hint(player, attempt.pk)
    review = get(api, end(attempt, moves[3:], moves[-1]["t"]))
    assert [number for number, step in enumerate(review["steps"]) if step["helped"]] == [3]
    assert [stall["helped"] for stall in review["stalls"]] == [True]
    assert review["help_known"]
    # Release 1.0.0 kept no times of help.
    Attempt.objects.filter(pk=attempt.pk).update(help_ms=[])
    assert not get(api, attempt)["help_known"]


def test_help_with_a_wrong_digit_counts_against_no_technique(api, player, attempt):
    moves = logical_moves(attempt.game, lambda number, _before: 100 if number == 0 else 2)
    send(attempt, [moves[0] | {"digit": moves[0]["digit"] % 9 + 1, "t": 0}])
    wait(attempt, 50)
    take_hint(player, attempt.pk)
    assert get(api, end(attempt, moves, moves[-1]["t"]))["steps"][0]["helped"]
    assert TechniqueTimes.objects.get(attempt=attempt).helped == []


def test_help_that_ends_in_giving_up_counts_against_the_technique_that_was_needed(api, player):
    attempt = start(player, make_game("hard"))
    moves = logical_moves(attempt.game, lambda _number, before: 100 if len(before) > 1 else 0.5)
    singles = [move | {"t": int(move["t"])} for move in moves if move["t"] < 100_000]
    send(attempt, singles)
    wait(attempt, 90)
    take_hint(player, attempt.pk)
    needed = get(api, end(attempt, [], 95_000))["stalls"][-1]["technique"]
    assert TechniqueTimes.objects.get(attempt=attempt).helped == [needed]


def test_giving_up_without_a_move_is_one_stall(api, attempt):
    review = get(api, end(attempt, [], 45_000))
    assert (spans(review), review["steps"], review["mistakes"]) == ([(0, 45_000)], [], [])


def test_a_finish_without_moves_claims_no_stall(api, player, attempt):
    wait(attempt, 300)
    finish(player, attempt.pk, attempt.game.answer)
    review = get(api, attempt)
    assert (review["log_complete"], review["stalls"], review["steps"]) == (False, [], [])
    assert attempt.game.hardest in review["techniques"]


def test_the_longest_log_gives_a_review_of_bounded_size(api, attempt):
    half = MAX_ATTEMPT_CHANGES // 2
    moves = [
        each | {"t": 30_000 * (number // 100)}
        for number, move in enumerate(wrong_digits(attempt.game, half))
        for each in (move, move | {"digit": 0})
    ]
    review = get(api, end(attempt, moves, moves[-1]["t"]))
    assert (len(review["stalls"]), review["more_stalls"]) == (MAX_STALLS, True)
    assert (len(review["mistakes"]), review["more_mistakes"]) == (MAX_MISTAKES, True)
    assert len(review["timeline"]) <= 1000
    assert review["timeline"][-1]["move"] == MAX_ATTEMPT_CHANGES


def test_a_puzzle_that_needs_guessing_is_reviewed_and_stepped_through(api, player):
    game = make_game("master")
    Game.objects.filter(pk=game.pk).update(puzzle=NEEDS_TRIAL, answer=answer_of(NEEDS_TRIAL))
    game.refresh_from_db()
    moves = logical_moves(game)
    filled = {move["cell"] for move in moves}
    rest = [move for move in winning_moves(game.puzzle, game.answer) if move["cell"] not in filled]
    attempt = end(start(player, game), moves + [move | {"t": 900_000} for move in rest], 900_000)
    review = get(api, attempt)
    assert review["techniques"][-1] == review["steps"][len(moves)]["technique"] == "trial"
    assert [stall["step"]["kind"] for stall in review["stalls"]] == ["reveal"]
    steps = get(api, attempt, "review/steps/")["steps"]
    assert "reveal" in [each["step"]["kind"] for each in steps]
    assert played_out(game.puzzle, steps) == game.answer


def played_out(grid, steps):
    for each in steps:
        assert each["grid"] == grid
        for change in each["step"]["changes"]:
            if "digit" in change:
                grid = f"{grid[: change['cell']]}{change['digit']}{grid[change['cell'] + 1 :]}"
    return grid


def test_a_position_is_stepped_through_to_the_end_without_its_wrong_digits(api, player):
    game = make_game("master")
    one, two, three = logical_moves(game)[:3]
    attempt = end(start(player, game), [one, wrong(two, 5000), three], 9000)
    walk = get(api, attempt, "review/steps/?move=2")
    assert (walk["wrong"], walk["grid"].count("0")) == ([two["cell"]], game.blanks - 1)
    assert played_out(walk["grid"], walk["steps"]) == game.answer
    for each in walk["steps"]:
        live = {(cell, digit) for cell, notes in enumerate(each["notes"]) for digit in notes}
        assert follows(each["step"], live)
        # A step that the digits alone do not show comes with the candidates that show it.
        assert each["step"]["candidates"] or confirms(each["grid"], [each["step"]])


def test_no_steps_are_left_after_the_last_move_of_a_solve(api, player, game):
    assert get(api, solve(player, game=game), f"review/steps/?move={game.blanks}")["steps"] == []


@pytest.mark.parametrize("move", ["-1", "45", "x", "1.5", "9" * 30])
def test_a_position_that_the_log_does_not_have_is_refused(api, player, game, move):
    reply = api.get(f"/api/v1/attempts/{solve(player, game=game).pk}/review/steps/?move={move}")
    assert (reply.status_code, list(reply.json()["fields"])) == (400, ["move"])


@pytest.mark.parametrize("call", CALLS)
def test_a_review_opens_for_whoever_may_see_the_replay(client, player, game, call):
    def status(attempt):
        review, replay = (
            client.get(f"/api/v1/attempts/{attempt.pk}/{one}") for one in (call, "replay/")
        )
        assert review.status_code == replay.status_code
        assert review.status_code == 200 or review.json() == replay.json()
        return review.status_code

    other = make_player()
    theirs = solve(other, game=game)
    assert status(theirs) == 403
    client.force_login(player.user)
    own = start(player, game)
    assert (status(own), status(theirs)) == (404, 403)
    give_up(player, own.pk)
    assert (status(own), status(theirs)) == (200, 200)
    other.private = True
    other.save()
    assert status(theirs) == 404


def test_a_review_that_is_asked_for_twice_is_the_same_and_is_recorded_once(api, player, game):
    attempt = solve(player, game=game)
    assert get(api, attempt) == get(api, attempt)
    assert TechniqueTimes.objects.filter(attempt=attempt).count() == 1

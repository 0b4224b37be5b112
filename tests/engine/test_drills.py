from random import Random

import pytest

from games.engine import drill_search
from games.engine.drills import (
    ELIMINATE,
    PLACE,
    Position,
    drill_position,
    easier_than,
    first_step,
    listed_positions,
    position_in_game,
    read_board,
    step_giving,
)
from games.engine.grader import solving_path
from games.engine.hint import holds
from games.engine.practice import listed_puzzles, random_puzzle
from games.engine.solver import count_solutions, solve
from games.engine.techniques import ALL_TECHNIQUES, TECHNIQUES, every_step, next_step
from games.engine.techniques.board import Board
from tests.engine.plain_steps import PLAIN_STEPS, hidden_single, naked_single

PLACING = {"hidden_single", "naked_single", "bug_plus_one"}


def answers_of(steps):
    return {answer for step in steps for answer in step.placements + step.eliminations}


@pytest.mark.slow
@pytest.mark.parametrize("technique", TECHNIQUES)
def test_twenty_drills_have_one_solution_no_easier_step_and_judge_answers_rightly(technique):
    kind, other_kind = (PLACE, ELIMINATE) if technique in PLACING else (ELIMINATE, PLACE)
    grids, unfounded_answers = set(), 0
    for seed in range(20):
        position = drill_position(technique, seed)
        board, answer, random = position.board(), solve(position.grid), Random(seed)
        live = {(cell, d) for cell, digits in enumerate(position.candidates) for d in digits}
        true = {(cell, int(answer[cell])) for cell in range(81) if position.grid[cell] == "0"}
        grids.add(position.grid)
        assert count_solutions(position.puzzle) == 1
        assert true <= live
        assert not any(any(every_step(each.name, board)) for each in easier_than(technique))
        assert first_step(position) == next_step(board)

        right = answers_of(every_step(technique, board))
        if technique in PLAIN_STEPS:
            assert right == PLAIN_STEPS[technique](live)
        correct, false = (true, live - true) if kind == PLACE else (live - true, true)
        assert right <= correct
        first = answers_of([first_step(position)])
        for given in sorted(first)[:1] + sorted(right - first)[-2:]:
            step = step_giving(position, kind, *given)
            assert step.technique == technique
            assert given in answers_of([step])
            assert step.variant == "forced" or holds(step, board)
        assert step_giving(position, other_kind, *min(first)) is None
        assert step_giving(position, kind, *random.choice(sorted(false))) is None
        if unfounded := sorted(correct - right):
            assert step_giving(position, kind, *random.choice(unfounded)) is None
            unfounded_answers += 1
    assert len(grids) == 20
    assert unfounded_answers >= 10


def test_a_unique_rectangle_drill_accepts_the_other_forms_that_its_lesson_allows():
    variants = set()
    for seed in range(60):
        position = drill_position("unique_rectangle", seed)
        answer = solve(position.grid)
        for cell, digit in answers_of(every_step("unique_rectangle", position.board())):
            assert answer[cell] != str(digit)
            step = step_giving(position, ELIMINATE, cell, digit)
            variants.add((step.variant, step == first_step(position)))
    assert variants >= {("type_1", True), ("type_4", False), ("type_5", False), ("forced", False)}


def test_a_rectangle_with_the_same_extra_digit_in_three_corners_is_accepted():
    notes = [range(1, 10)] * 81
    notes[0] = notes[1] = notes[27] = (1, 2, 3)
    notes[28] = (1, 2)
    position = Position("unique_rectangle", "0" * 81, "0" * 81, tuple(map(tuple, notes)))
    removable = [cell for cell in range(81) if step_giving(position, ELIMINATE, cell, 3)]
    assert removable == [9, 18]


def test_a_digit_that_two_leftover_cells_force_is_right():
    step = step_giving(drill_position("rule_of_45", 2), PLACE, 63, 4)
    assert (step.cells, step.placements) == ((63, 72), ((63, 4),))


@pytest.mark.parametrize("technique", [name for name in ALL_TECHNIQUES if name not in PLACING])
def test_a_placement_is_right_exactly_if_a_step_makes_it_or_leaves_it(technique):
    for seed in range(60):
        position = drill_position(technique, seed)
        live = {(cell, d) for cell, digits in enumerate(position.candidates) for d in digits}
        left, made = set(), set()
        for step in every_step(technique, position.board()):
            rest = live - set(step.eliminations)
            left |= naked_single(rest) | hidden_single(rest)
            made.update(step.placements)
        if left:
            break
    answer = solve(position.puzzle, position.geometry)
    true = {(cell, digit) for cell, digit in live if answer[cell] == str(digit)}
    tried = true | set(sorted(live)[::9])
    assert {each for each in tried if step_giving(position, PLACE, *each)} == left | made
    assert set() < left <= true


def test_every_step_agrees_with_the_answer_and_starts_with_the_one_that_find_gives():
    boards = [drill_position(name, "sound").board() for name in TECHNIQUES]
    for seed in range(6):
        board = Board.from_grid(puzzle := random_puzzle(Random(seed)))
        for step in solving_path(puzzle)[:30]:
            board.apply(step)
            if step.eliminations or board.grid.count("0") % 10 == 0:
                boards.append(Board(board.grid, board.state))
    seen = set()
    for board in boards:
        answer = solve(board.grid)
        for name, technique in TECHNIQUES.items():
            steps = list(every_step(name, board))
            if found := technique.find(board):
                assert steps[0] == found
            for step in steps:
                assert step.placements or step.eliminations
                assert all(answer[cell] == str(digit) for cell, digit in step.placements)
                assert all(answer[cell] != str(digit) for cell, digit in step.eliminations)
                seen |= {step.technique, step.variant}
    assert seen >= {*TECHNIQUES, "grouped", "forced", "wrap", "trap"}


def test_a_seed_repeats_its_drill():
    assert drill_position("x_wing", "a") == drill_position("x_wing", "a")


def test_an_unknown_technique_or_kind_is_named_and_an_answer_off_the_board_is_wrong():
    position = drill_position("x_wing", 1)
    with pytest.raises(ValueError, match="no technique 'y_wing'"):
        drill_position("y_wing", 1)
    with pytest.raises(ValueError, match="not 'colour'"):
        step_giving(position, "colour", 0, 1)
    assert step_giving(position, ELIMINATE, 81, 10) is None


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_a_game_leads_to_the_position_where_it_needs_a_technique(technique):
    puzzle = listed_puzzles()[technique][0]
    position = position_in_game(puzzle, puzzle, technique)
    assert position.puzzle == puzzle
    assert first_step(position) == next_step(position.board())
    assert first_step(position) in solving_path(puzzle)


def test_a_game_that_easier_steps_solve_has_no_position():
    puzzle = listed_puzzles()["pointing"][0]
    assert position_in_game(puzzle, puzzle, "x_wing") is None
    assert position_in_game(puzzle, solve(puzzle), "hidden_single") is None


def test_a_players_wrong_digit_stays_out_of_the_position():
    puzzle = listed_puzzles()["x_wing"][0]
    cell = puzzle.index("0")
    grid = f"{puzzle[:cell]}{int(solve(puzzle)[cell]) % 9 + 1}{puzzle[cell + 1 :]}"
    assert position_in_game(puzzle, grid, "x_wing") == position_in_game(puzzle, puzzle, "x_wing")


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_the_list_holds_many_positions_that_still_make_drills(technique):
    lines = listed_positions()[technique]
    assert len(set(lines)) >= 50
    assert all(drill_search.makes_a_drill(technique, read_board(line)) for line in lines[::5])


def test_the_search_replaces_a_position_that_no_longer_makes_a_drill(monkeypatch):
    stale = {name: lines[:1] for name, lines in listed_positions().items()}
    stale["pointing"] = stale["hidden_single"]
    monkeypatch.setattr(drill_search, "listed_positions", lambda: stale)
    monkeypatch.setattr(drill_search, "WANTED", 1)
    *_, found = drill_search.search(range(30))
    assert next_step(read_board(found.pop("pointing")[0])).technique == "pointing"
    assert found.items() <= stale.items()

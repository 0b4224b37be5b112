import json

import pytest

from tests.formats.puzzles import A_ANSWER, B_ANSWER, A, B, grid, read, rows

GAMES = [
    {"seed": "9" * 39, "level": "easy", "puzzle": A, "answer": A_ANSWER, "score": 80},
    {"answer": B_ANSWER, "puzzle": B, "board": "2" + B[1:], "tags": ["a", "new"]},
]


def matrix(puzzle):
    return [[int(cell) for cell in row] for row in rows(puzzle, "0")]


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize(
    "document",
    [
        GAMES,
        [A, B],
        {"count": 2, "meta": {"by": "me"}, "games": GAMES},
        [{"puzzle": matrix(A), "solution": matrix(A_ANSWER)}, {"grid": matrix(B)}],
        [matrix(A), matrix(B)],
        [{"puzzle": [int(cell) or None for cell in A]}, {"puzzle": rows(B)}],
        [{"puzzle": grid(A)}, {"Puzzle": B}],
    ],
)
def test_puzzles_are_found_in_any_shape_of_document(document, indent):
    assert read(json.dumps(document, indent=indent)) == [A, B]


def test_the_classic_route_reads_back():
    assert read(f'{{answer:"{A_ANSWER}",puzzle:"{A}"}}') == [A]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"puzzle": "123"}', "cell_count"),
        ('{"puzzle": null}', "missing_puzzle"),
        ('{"level": "easy"}', "missing_puzzle"),
        ('{"puzzle": 5.3e+80}', "rounded_number"),
        ('{"puzzle": "0010000', "cell_count"),
        ('{"level": "easy", "puz', "broken_json"),
    ],
)
def test_a_bad_json_line_is_named_and_the_others_load(line, cause):
    first, last = map(json.dumps, GAMES)
    assert read(f"{first}\n{line}\n{last}\n") == [A, (2, cause), B]


def test_an_array_that_breaks_off_says_so():
    assert read(f'[\n"{A}",\n"{B}",') == [A, B, (3, "broken_json")]


def test_an_array_on_one_line_may_be_longer_than_the_line_limit():
    assert read(json.dumps([A, B] * 7000)) == [A, B] * 7000


def test_nesting_and_values_have_limits():
    assert read("[" * 100_000) == [(1, "too_deep")]
    assert read(json.dumps([A, "x" * 1_100_000])) == [A, (1, "value_too_long")]

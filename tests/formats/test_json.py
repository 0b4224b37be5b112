import json

import pytest

from games.engine.formats import json_reader, read_text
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
        [{"grid": A.replace("0", ".")}, {"grid": rows(B, "-")}],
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
        ('{"puzzle": "0010000', "broken_json"),
        ('{"level": "easy", "puz', "broken_json"),
    ],
)
def test_a_bad_json_line_is_named_and_the_others_load(line, cause):
    first, last = map(json.dumps, GAMES)
    assert read(f"{first}\n{line}\n{last}\n") == [A, (2, cause), B]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f'[\n"{A}",\n"{B}",\n', 3),
        (f'Mine\n{{"games": [\n{{"puzzle": "{A}"}}\n{{"puzzle": "{B}"}}\n]}}', 4),
        (f'{{"puzzles": ["{A}"]}}, "variant": "diagonal"}}', 1),
        (repr({"puzzle": A, "areas": [{"sum": 3, "cells": [0, 1]}]}), 1),
        (json.dumps([matrix(A), matrix(B)])[:-9], 1),
    ],
    ids=range(5),
)
def test_a_broken_document_is_refused_whole(text, line):
    assert read(text) == [(line, "broken_json")]


def test_the_first_of_json_lines_may_be_the_broken_one():
    assert read(f'{{"puzzle": "{A}\n{{"puzzle": "{B}"}}') == [(1, "broken_json"), B]


def test_entries_keep_their_lines_in_a_document():
    document = [{"by": 'a "[b', "puzzle": A}, {"puzzle": A[:80]}, {"id": 3}, B, rows(A)]
    entries = read_text("Title\n" + json.dumps(document, indent=1))
    assert [entry.line for entry in entries] == [5, 8, 10, 13, 14]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(json.dumps(game, indent=2) for game in GAMES),
        f"```json\n{json.dumps(GAMES, indent=1)}\n```\nEnjoy!",
        f'{{"puzzle": "{A}", "puzzle": "{B}"}}',
        json.dumps({A: A_ANSWER, B: B_ANSWER}),
        json.dumps({"title": "＂Mine＂ ＼", "puzzles": [A, B]}, ensure_ascii=False),
        json.dumps([{"grid": rows(A, ".", " ")}, {"grid": B}]),
        "\n".join(str(matrix(each)).replace("], ", "]\n ").replace(",", "") for each in (A, B)),
    ],
    ids=["jq", "fenced", "repeated key", "keys", "full-width quotes", "drawn rows", "numpy"],
)
def test_puzzles_are_found_however_the_json_was_saved(text):
    assert read(text) == [A, B]


def test_cells_in_an_unknown_form_are_refused():
    cells = [[{"value": cell} for cell in row] for row in matrix(B)]
    assert read(json.dumps([{"grid": cells}, {"grid": A}])) == [(1, "unknown_form"), A]


def test_an_array_on_one_line_may_be_longer_than_the_line_limit():
    assert read(json.dumps([A, B] * 7000)) == [A, B] * 7000


def test_a_document_has_limits_but_json_lines_have_no_size(monkeypatch):
    assert read("[" * 100_000) == [(1, "too_deep")]
    assert read(f'["{A}",' + "[" * 40 + "]" * 41) == [(1, "too_deep")]
    monkeypatch.setattr(json_reader, "MAX_JSON_LENGTH", 1000)
    assert read(json.dumps([A] * 20)) == [(1, "json_too_long")]
    assert read(f'{{"puzzle": "{A}"}}\n' * 20) == [A] * 20

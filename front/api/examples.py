"""The reference's examples of play: one attempt at a 4×4 game, from its start to its finish."""

from typing import Any

from core.schema import example

PUZZLE, ANSWER = "4000310020101340", "4231312424131342"
NO_MARKS: list[list[int]] = [[]] * len(PUZZLE)
MOVES = [
    {"t": 900, "cell": 2, "notes": [2, 3]},
    {"t": 2500, "changes": [{"cell": 1, "digit": 2}, {"cell": 2, "notes": [3]}]},
    {"t": 3100, "undo": True},
]
STARTED = {
    "id": 7,
    "game": "x4myzaj4wf",
    "level": "easy",
    "variant": "4x4",
    "size": 4,
    "regions": "1122112233443344",
    "cages": [],
    "source": "dealt",
    "contest": None,
    "daily_date": None,
    "puzzle": PUZZLE,
    "board": PUZZLE,
    "revision": 0,
    "status": "playing",
    "relaxed": False,
    "ranked": True,
    "unranked_reason": None,
    "unranked_message": "",
    "elapsed_ms": 0,
    "left_t": None,
    "discarded": False,
    "started_at": "2026-05-04T09:30:00Z",
    "finished_at": None,
    "notes": NO_MARKS,
    "eliminated": NO_MARKS,
    "corner": NO_MARKS,
    "colour": [0] * len(PUZZLE),
    "moves": [],
    "idle_ms": 0,
    "closes_t": None,
    "pupil": False,
}
SAVED = STARTED | {
    "revision": 1,
    "elapsed_ms": 3200,
    "notes": [[], [], [2, 3], *NO_MARKS[3:]],
    "moves": MOVES,
}
HELPED = SAVED | {"ranked": False, "unranked_reason": "help", "unranked_message": "You used help."}
SOLVED = SAVED | {
    "status": "solved",
    "board": ANSWER,
    "answer": ANSWER,
    "elapsed_ms": 21000,
    "finished_at": "2026-05-04T09:30:21Z",
}
BOX = [0, 1, 4, 5]
STEP: dict[str, Any] = {
    "kind": "step",
    "title": "Only one place",
    "technique": "hidden_single",
    "learn_url": "/learn/hidden_single/",
    "stages": [
        {"text": "Look at the top left box.", "area": BOX, "cells": [], "targets": []},
        {"text": "In this box, only this cell can be 2.", "area": BOX, "cells": [1], "targets": []},
        {"text": "Put 2 in row 1, column 2.", "area": [], "cells": [1], "targets": [1]},
    ],
    "changes": [{"cell": 1, "digit": 2, "notes": []}],
    "candidates": [],
    "placements": [[1, 2]],
    "eliminations": [],
    "pattern": {
        "cells": [1],
        "digits": [2],
        "units": [8],
        "cages": [],
        "chain": [],
        "colours": [],
        "variant": "",
    },
    "drawing": {
        "candidates": [],
        "marks": [{"kind": "placed", "cell": 1, "digit": 2}],
        "links": [],
        "start": [],
        "legend": [{"kind": "placed", "text": "Goes here"}],
    },
    "rests_on": [],
}

START = [
    *example("A random game", request={"level": "easy", "variant": "4x4"}, reply=STARTED),
    *example("Today’s puzzle", request={"daily": "medium"}),
    *example("A game by its code", request={"game": STARTED["game"]}),
]
READ = example("After one batch", reply=SAVED)
SAVE = example(
    "Notes, a digit and an undo",
    request={"revision": 0, "batch": "a1", "moves": MOVES},
    reply={"revision": 1, "elapsed_ms": 3200, "save_every_ms": 2000},
)
HINT = example("A hidden single", reply=HELPED | {"hint": STEP})
CHECK = example("No mistakes", reply=HELPED | {"wrong": [], "undos": 0})
FINISH = example("The right board", request={"board": ANSWER}, reply=SOLVED)
OWN_PUZZLE = example(
    "A 4×4",
    request={"puzzle": PUZZLE},
    reply={
        "code": STARTED["game"],
        "variant": "4x4",
        "level": "easy",
        "score": 4,
        "hardest": "hidden_single",
        "blanks": 8,
        "solvers": 0,
        "expected_ms": 0,
        "expected_is_guess": True,
        "url": f"https://sudoku.example.org/g/{STARTED['game']}/",
    },
)

"""Logs of every costly shape, for tests and `benchmarks.logs`. A size counts changes."""

from solves.moves import MAX_BATCH_MOVES, NewBatch
from solves.play.save import save_moves

UNDO, REDO, RESTART = ({command: True, "t": 1} for command in ("undo", "redo", "restart"))
EVERY_DIGIT = list(range(1, 10))


def send(attempt, moves, batch_size=MAX_BATCH_MOVES):
    attempt.refresh_from_db()
    for revision, at in enumerate(range(0, len(moves), batch_size), attempt.revision):
        batch = NewBatch(revision, f"b{revision}", moves[at : at + batch_size])
        save_moves(attempt.player, attempt.pk, batch)
    attempt.refresh_from_db()


def _cells(game, size):
    """The blanks in turn, but for one, so that the game is never complete."""
    blanks = [cell for cell, given in enumerate(game.puzzle) if given == "0"][1:]
    return [blanks[at % len(blanks)] for at in range(size)]


def digits(game, size):
    return [{"cell": at, "digit": int(game.answer[at]), "t": 1} for at in _cells(game, size)]


def wrong_digits(game, size):
    return [move | {"digit": move["digit"] % 9 + 1} for move in digits(game, size)]


def notes(game, size):
    return [
        {"cell": cell, "notes": EVERY_DIGIT[at % 2 :], "t": 1}
        for at, cell in enumerate(_cells(game, size))
    ]


def _big_move(game):
    changes = [{"cell": at, "digit": 1, "notes": EVERY_DIGIT} for at in _cells(game, 81)]
    return {"changes": changes, "t": 1}


def _to_and_fro(first, size):
    return first + [UNDO, REDO] * (size // 2 - 41)


# By name: what makes the moves, and how many go in a batch.
SHAPES = {
    "digits": (digits, 500),
    "wrong digits": (wrong_digits, 500),
    "notes": (notes, 500),
    "restarts": (lambda _game, size: [RESTART] * (size - 1) + [UNDO], 500),
    "undone restarts": (lambda game, size: _to_and_fro([_big_move(game), RESTART], size), 500),
    "undone big moves": (lambda game, size: _to_and_fro([_big_move(game)], size), 500),
    "big moves": (lambda game, size: [_big_move(game)] * (size // 81), 6),
    "one-move batches": (digits, 1),
}

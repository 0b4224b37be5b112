"""Games played move by move, for the tests of reviews."""

from functools import cache

from games.engine.grader import solving_path
from services.finish import finish
from solves.models import Attempt
from solves.play.finish import give_up
from tests.solves.logs import send

path_of = cache(solving_path)


def end(attempt, moves, ms):
    """Saves the moves, and ends the attempt at that time: solved if they solve it."""
    send(attempt, moves)
    if attempt.board == attempt.game.answer:
        finish(attempt.player, attempt.pk, attempt.board)
    else:
        give_up(attempt.player, attempt.pk)
    Attempt.objects.filter(pk=attempt.pk).update(clock_ms=ms)
    return attempt


def logical_moves(game, seconds=lambda _number, _before: 2):
    """In the engine's order. `seconds` gets a digit's number, and the steps since the last one."""
    moves, t, before = [], 0, []
    for step in path_of(game.puzzle):
        before.append(step.technique)
        for cell, digit in step.placements:
            t += 1000 * seconds(len(moves), before)
            moves.append({"cell": cell, "digit": digit, "t": t})
            before = []
    return moves


def wrong(move, t):
    return {"cell": move["cell"], "digit": move["digit"] % 9 + 1, "t": t}


def get(api, attempt, call="review/"):
    reply = api.get(f"/api/v1/attempts/{attempt.pk}/{call}")
    assert reply.status_code == 200
    return reply.json()

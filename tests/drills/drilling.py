"""Plays drills through the API, as a program would."""

from games.engine.drills import Position, first_step, step_giving
from games.engine.solver import solve
from games.engine.techniques import every_step


def post(client, path, body=None):
    # Without the cookie that any page sets, a caller is taken for a program that lacks its token.
    client.cookies["csrftoken"] = "a" * 32
    return client.post(f"/api/v1/{path}/", body or {}, content_type="application/json")


def start(client, technique="x_wing"):
    return post(client, "drill-rounds", {"technique": technique}).json()


def advance(client, current):
    return post(client, f"drill-rounds/{current['id']}/next").json()


def act(client, current, action, body=None):
    return post(client, f"drills/{current['drill']['id']}/{action}", body)


def position(current):
    drill = current["drill"]
    candidates = tuple(map(tuple, drill["candidates"]))
    return Position(current["technique"], drill["puzzle"], drill["grid"], candidates)


def answer_from(current, step):
    cell, digit = (step.placements or step.eliminations)[0]
    return {"kind": current["drill"]["asks_for"], "cell": cell, "digit": digit}


def right_answer(current):
    return answer_from(current, first_step(position(current)))


def last_right_answer(current):
    *_earlier, last = every_step(current["technique"], position(current).board())
    return answer_from(current, last)


def wrong_answer(current, *, true_move=False):
    """A move that the solution refutes, or a `true_move` that the technique does not give."""
    drill, kind = current["drill"], current["drill"]["asks_for"]
    solution = solve(drill["puzzle"])
    return next(
        {"kind": kind, "cell": cell, "digit": digit}
        for cell, digits in enumerate(drill["candidates"])
        for digit in digits
        if ((solution[cell] == str(digit)) == (kind == "place")) == true_move
        and not step_giving(position(current), kind, cell, digit)
    )


def play_round(client, technique, right):
    """The first `right` drills are answered rightly and the rest shown. Gives them as served."""
    current, served = start(client, technique), []
    while current["drill"]:
        served.append(current["drill"])
        if len(served) <= right:
            act(client, current, "answer", right_answer(current))
        else:
            act(client, current, "show")
        current = advance(client, current)
    return served

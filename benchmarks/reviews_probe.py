"""Plays and reviews the games of `benchmarks.reviews`, inside a site's own process."""

import time
from random import Random

from django.test import Client
from django.urls import reverse

from accounts.models import User
from games.engine.grader import solving_path
from games.engine.hindsight import harder_step
from games.engine.techniques.board import Board
from services.finish import finish
from solves.board import Move
from solves.models import Attempt
from tests.factories import make_game, make_player, start
from tests.solves.logs import send

MISTAKES_A_DIGIT = 0.04


def played_moves(puzzle: str, random: Random) -> list[Move]:
    """A player who notes every cell, makes a few mistakes, and stalls at each harder step."""
    board, t = Board.from_grid(puzzle), 0
    moves: list[Move] = []
    for cell in range(len(puzzle)):
        for count in range(1, len(board.candidates(cell)) + 1):
            t += 400
            moves.append({"cell": cell, "notes": list(board.candidates(cell)[:count]), "t": t})
    for step in solving_path(puzzle):
        board.apply(step)
        t += round((5000 if step.placements else 45_000) * random.lognormvariate(0, 0.7))
        for cell, _digit in step.eliminations:
            moves.append({"cell": cell, "notes": list(board.candidates(cell)), "t": t})
        for cell, digit in step.placements:
            if random.random() < MISTAKES_A_DIGIT:
                moves.append({"cell": cell, "digit": digit % 9 + 1, "t": t})
                t += 15_000
            moves.append({"cell": cell, "digit": digit, "notes": [], "t": t})
    return moves


def _solved(seed: str) -> Attempt:
    attempt: Attempt = start(make_player(), make_game("master", seed))
    moves = played_moves(attempt.game.puzzle, Random(seed))
    # A page saves every few moves.
    send(attempt, moves, 5)
    Attempt.objects.filter(pk=attempt.pk).update(completed_ms=moves[-1]["t"])
    return finish(attempt.player, attempt.pk, attempt.game.answer)


def _cost(attempt: Attempt, url: str) -> float:
    client = Client()
    client.force_login(User.objects.get(player=attempt.player))
    # Another request's review of the same game must not have done the searching.
    harder_step.cache_clear()
    began = time.process_time()
    reply = client.get(url)
    if reply.status_code != 200:
        raise SystemExit(f"{url} gave {reply.status_code}.")
    return 1000 * (time.process_time() - began)


def measure(games: int) -> dict[str, list[float]]:
    """Each request has attempts of its own, so each is a first view, which stores its findings."""
    costs: dict[str, list[float]] = {}
    for number in range(games + 1):
        for name, call in {"call": "review/", "steps": "review/steps/", "page": None}.items():
            attempt = _solved(f"review {number}")
            api = f"/api/v1/attempts/{attempt.pk}/{call}"
            spent = _cost(attempt, api if call else reverse("review", args=[attempt.pk]))
            # The first game only loads the code and the templates.
            if number:
                costs.setdefault(f"the review's {name}", []).append(spent)
    return costs

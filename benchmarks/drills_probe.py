"""Plays and times the rounds of `benchmarks.drills`, inside a site's own process."""

import time
from collections import defaultdict
from statistics import mean
from typing import Any

from django.test import Client

from accounts.tokens import issue_token
from games.engine.drills import Position
from games.engine.techniques import TECHNIQUES, every_step
from tests.factories import make_player

SERVING, JUDGING = "serving a drill", "judging an answer"


class Learner:
    """A new player, and the ms of CPU that each of their calls took."""

    def __init__(self) -> None:
        token = issue_token(make_player().user)
        self.client = Client(headers={"Authorization": f"Bearer {token}"})
        self.spent: dict[str, list[float]] = defaultdict(list)

    def play_round(self, technique: str) -> None:
        state = self._call(SERVING, "drill-rounds", {"technique": technique})
        while True:
            drill = state["drill"]
            state = self._call(JUDGING, f"drills/{drill['id']}/answer", _answer(technique, drill))
            if state["drill"]["outcome"] != "right":
                raise SystemExit(f"A right answer was refused in {drill['grid']}, for {technique}.")
            if state["finished"]:
                return
            state = self._call(SERVING, f"drill-rounds/{state['id']}/next", {})

    def _call(self, name: str, path: str, body: object) -> Any:
        began = time.process_time()
        reply = self.client.post(f"/api/v1/{path}/", body, content_type="application/json")
        self.spent[name].append(1000 * (time.process_time() - began))
        if reply.status_code >= 300:
            raise SystemExit(f"{path} gave {reply.status_code}.")
        return reply.json()


def _answer(technique: str, drill: dict[str, Any]) -> dict[str, object]:
    """From the step that the engine finds last, which is the dearest to judge."""
    position = Position(technique, drill["puzzle"], drill["grid"], drill["candidates"])
    *_, step = every_step(technique, position.board())
    cell, digit = (step.placements + step.eliminations)[-1]
    return {"kind": drill["asks_for"], "cell": cell, "digit": digit}


def measure(rounds: int) -> dict[str, dict[str, float]]:
    # The first request pays for imports.
    Learner().play_round("hidden_single")
    costs: dict[str, dict[str, float]] = defaultdict(dict)
    for technique in TECHNIQUES:
        learner = Learner()
        for _ in range(rounds):
            learner.play_round(technique)
        for call, spent in learner.spent.items():
            costs[call][technique] = mean(spent)
    return costs

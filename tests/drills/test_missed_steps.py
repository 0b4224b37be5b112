"""A player's own stalls come back as drills, and their drills stay theirs."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from games.engine.grader import solving_path
from games.models import Daily
from progress.findings import keep, record
from progress.models import Drill, DrillRound, MissedStep
from progress.reviews import review_of
from services.adoption import adopt_guest
from services.deletion import delete_player
from services.finish import finish
from solves.models import Attempt, Seen
from solves.moves import NewBatch
from tests import factories
from tests.drills.drilling import act, advance, play_round, right_answer, start

pytestmark = pytest.mark.django_db
TECHNIQUE = "hidden_single"


def stall_in(player, game):
    """Solves the game with five minutes' thought before the fourth digit, and reviews it."""
    placed = [one for step in solving_path(game.puzzle) for one in step.placements]
    moves = [
        {"cell": cell, "digit": digit, "t": 2000 * at + (300_000 if at > 3 else 0)}
        for at, (cell, digit) in enumerate(placed, 1)
    ]
    attempt = factories.start(player, game)
    factories.wait(attempt, moves[-1]["t"] / 1000)
    attempt = finish(player, attempt.pk, game.answer, NewBatch(0, "all", moves))
    record(attempt, review_of(attempt))
    return attempt


def schedule(game):
    Daily.objects.create(date=timezone.localdate() + timedelta(days=3), level_id="easy", game=game)


def own_puzzles(served):
    return [drill["puzzle"] for drill in served if drill["own"]]


def test_a_missed_step_comes_back_once_a_round_until_it_is_answered_rightly(member, player, game):
    attempt = stall_in(player, game)
    keep(attempt, review_of(attempt))
    assert "1 from your own games" in member.get("/learn/").text
    assert "You got stuck on it once" in member.get("/u/Ada/").text
    assert own_puzzles(play_round(member, TECHNIQUE, right=0)) == [game.puzzle]
    assert own_puzzles(play_round(member, TECHNIQUE, right=1)) == [game.puzzle]
    keep(attempt, review_of(attempt))
    assert not start(member, TECHNIQUE)["drill"]["own"]


def test_nobody_else_gets_it_and_no_other_technique_does(member, player, game):
    stall_in(player, game)
    assert not start(Client(), TECHNIQUE)["drill"]["own"]
    assert not start(member, "pointing")["drill"]["own"]
    assert start(member, TECHNIQUE)["drill"]["own"]


def test_a_daily_gives_no_drill(player, game):
    Daily.objects.create(date=timezone.localdate(), level_id="easy", game=game)
    assert review_of(stall_in(player, game)).stalls
    assert not MissedStep.objects.exists()


def test_a_drill_is_replaced_once_its_game_is_scheduled_as_a_daily(member, player, game):
    stall_in(player, game)
    current = start(member, TECHNIQUE)
    schedule(game)
    for action in ("answer", "where", "show"):
        assert act(member, current, action, right_answer(current)).status_code == 409
    replacement = advance(member, current)["drill"]
    assert (replacement["number"], replacement["own"]) == (1, False)
    assert "from your own games" not in member.get("/learn/").text


def test_a_game_that_could_still_be_played_ranked_gives_no_drill(player, game):
    attempt = stall_in(player, game)
    waiting = MissedStep.objects.waiting_for(player)
    assert waiting.exists()
    Attempt.objects.filter(pk=attempt.pk).update(unranked_reason="help")
    twin = factories.start(player, game)
    Attempt.objects.filter(pk=twin.pk).update(unranked_reason="")
    assert not waiting.exists()
    twin.delete()
    Seen.objects.all().delete()
    assert not waiting.exists()


def test_a_guests_drills_and_missed_steps_follow_them_to_their_account(member, player, game):
    start(member)
    visitor = Client()
    under_way = start(visitor)
    guest = Player.objects.get(user=None)
    stall_in(guest, game)
    adopt_guest(guest, player)
    assert start(member) == under_way
    assert start(member, TECHNIQUE)["drill"]["own"]


def test_they_are_in_a_players_data_and_go_when_the_player_does(member, player, game):
    attempt = stall_in(player, game)
    play_round(member, TECHNIQUE, right=1)
    start(Client())
    data = json.loads(member.get("/me/data.json").getvalue())
    assert [drill["outcome"] for drill in data["drills"]] == ["right", *["shown"] * 4]
    assert [one["attempt"] for one in data["missed_steps"]] == [attempt.pk]
    assert data["technique_times"][0]["unaided_ms"][TECHNIQUE]
    delete_player(player)
    assert [model.objects.count() for model in (DrillRound, Drill, MissedStep)] == [1, 1, 0]

from collections import Counter
from math import log
from random import Random

import pytest

from ratings.level_steps import Play, Step, estimate_steps

LEVELS = ("easy", "medium")


def crowd(ratio, *, share_of_medium=lambda slowness: 0.5, patience=99, players=60, seed=1):
    """Thirty plays each, five to a game. Whoever would take longer than `patience` gives up."""
    random, plays, quirks = Random(seed), [], {}
    for turn in range(30):
        for player in range(players):
            slowness = Random(player).gauss(0, 0.5)
            level = LEVELS[random.random() < share_of_medium(slowness)]
            game = (level, turn, player // 10)
            log_time = slowness + quirks.setdefault(game, random.gauss(0, 0.3))
            log_time += log(ratio) * (level == "medium") + random.gauss(0, 0.35)
            plays.append(Play(player, game, level, min(log_time, patience), log_time < patience))
    return plays


def step_of(plays):
    [step] = estimate_steps(plays, LEVELS)
    return step


@pytest.mark.parametrize(
    ("ratio", "verdict"),
    [(0.7, "too_close"), (1, "too_close"), (1.2, "unknown"), (1.7, "fine"), (3.2, "too_far")],
)
def test_the_verdict_follows_the_true_step(ratio, verdict):
    assert step_of(crowd(ratio)).verdict == verdict


def test_fast_players_choosing_the_harder_level_do_not_bend_it():
    plays = crowd(1.7, share_of_medium=lambda slowness: 0.85 if slowness < 0 else 0.15)
    assert step_of(plays).interval[1] == pytest.approx(1.7, rel=0.1)


def test_players_who_improve_as_they_move_up_do_not_bend_it():
    plays = sorted(crowd(1.7), key=lambda play: play.level)
    turns = Counter()
    practised = []
    for play in plays:
        turns[play.player] += 1
        practised.append(play._replace(log_ms=play.log_ms - 0.2 * log(turns[play.player])))
    assert step_of(practised).interval[1] == pytest.approx(1.7, rel=0.1)


def test_a_level_that_many_drop_early_widens_the_interval():
    plays = crowd(1.4)
    dropped = [
        play._replace(log_ms=play.log_ms - 1, solved=False)
        if play.level == "medium" and play.log_ms > 0.6
        else play
        for play in plays
    ]
    low, _ratio, high = step_of(dropped).interval
    assert low < 1.4 < high


def test_those_who_gave_up_count():
    plays = crowd(2, patience=0.6)
    assert step_of(plays).interval[1] == pytest.approx(2, rel=0.1)
    assert step_of([play for play in plays if play.solved]).interval[1] < 1.7


def test_games_left_open_overnight_or_dropped_at_once_move_little():
    plays = crowd(1.7)
    odd = [
        Play(player, ("odd", player, at), "medium", log_time, solved)
        for player in range(8)
        for at, (log_time, solved) in enumerate([(6, True), (6, False), (-6, False)])
    ]
    assert step_of(plays + odd).log_ratio == pytest.approx(step_of(plays).log_ratio, abs=0.05)


def test_one_game_that_everyone_played_is_weak_evidence():
    plays = [play._replace(game=play.level) for play in crowd(1)]
    assert step_of(plays).verdict == "unknown"


@pytest.mark.parametrize(
    "plays",
    [
        [],
        crowd(1, players=2),
        crowd(1, share_of_medium=lambda slowness: slowness < 0),
        crowd(1, patience=-9),
    ],
    ids=["nobody", "two players", "nobody plays both", "nobody solves"],
)
def test_there_is_no_figure_without_players_to_compare(plays):
    step = step_of(plays)
    assert (step.interval, step.verdict, step.more_solves) == (None, "unknown", None)


def test_the_solves_that_are_missing_would_narrow_the_interval_enough():
    step = Step("easy", "medium", 9, 50, 50, log(1.45), 0.23)
    assert step.more_solves == 300
    assert Step("easy", "medium", 9, 200, 200, log(1.45), 0.115).verdict == "fine"

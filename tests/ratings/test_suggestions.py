from math import exp
from random import Random

import pytest

from games.models import Game
from games.stock import move_games
from ratings.estimates import Curve
from ratings.fit import refit
from ratings.models import Verdict, Vote
from ratings.store import load_statistics
from ratings.suggestions import dismiss, evidence, suggestions
from solves.models import Attempt
from solves.play.finish import give_up
from tests.factories import make_game, make_guest, solve, start
from tests.ratings.simulation import make_games, play, simulate

pytestmark = pytest.mark.django_db


def played(game, times_its_score, count=30):
    ms = exp(Curve().of_score(game.score)) * times_its_score
    play((make_guest(), game, ms) for _ in range(count))
    return game


def queue():
    return [(estimate.game, estimate.suggested_level) for estimate in suggestions()]


@pytest.mark.slow
def test_planted_games_reach_the_queue_and_few_others_do():
    for found, false in simulate(200, seed=1).values():
        assert found >= 0.9
        assert false <= 0.03


def test_the_queue_has_the_strongest_evidence_first_with_the_nearest_level():
    quick = played(make_game("medium", 1), 0.45)
    slow = played(make_game("easy", 2), 4.5)
    played(make_game("easy", 3), 1.1)
    assert queue() == [(slow, "hard"), (quick, "easy")]


def test_no_level_is_suggested_beyond_the_easiest():
    game = played(make_game(), 0.4)
    assert queue() == [(game, "")]


def test_a_few_solves_are_no_evidence():
    played(make_game(), 6, count=4)
    assert queue() == []


def test_a_game_does_not_look_easy_because_fast_players_had_it():
    *others, theirs = make_games(21, Random(1))
    fast = [make_guest() for _ in range(20)]
    for game in others:
        played(game, 1, count=20)
    play(
        (player, game, exp(Curve().of_score(game.score)) * 0.4)
        for game in [*others[:10], theirs]
        for player in fast
    )
    assert queue() == []
    refit()
    assert queue() == []


def test_a_dismissed_game_returns_only_with_much_more_evidence():
    game = played(make_game(), 2.5)
    dismiss(game.pk)
    played(game, 2.5, count=30)
    refit()
    assert queue() == []
    played(game, 4, count=10)
    assert [queued for queued, _ in queue()] == [game]


def test_an_accepted_game_leaves_the_queue_for_good():
    game = played(make_game(), 2.2)
    move_games([game.pk], suggestions().get().suggested_level, curated=True)
    assert queue() == []
    game.refresh_from_db()
    played(game, 2.2, count=60)
    assert queue() == []


def test_a_retired_game_is_not_queued():
    played(make_game(), 3)
    Game.objects.update(status=Game.Status.RETIRED)
    assert queue() == []


def test_the_curve_is_learned_without_a_refit():
    for game in make_games(30, Random(1)):
        played(game, 2, count=20)
    assert queue() == []
    assert exp(load_statistics("classic").curve.intercept) == pytest.approx(2, rel=0.15)


def test_the_evidence_shows_those_who_gave_up_or_took_help(django_assert_max_num_queries):
    game, quitter = played(make_game("medium"), 0.4), make_guest()
    give_up(quitter, start(quitter, game).pk)
    Vote.objects.create(player=quitter, game=game, verdict=Verdict.TOO_HARD)
    helped = start(make_guest(), game)
    Attempt.objects.filter(pk=helped.pk).update(helped=True, unranked_reason="help")
    solve(helped.player, 900, game)
    estimates = list(suggestions())
    with django_assert_max_num_queries(4):
        (found,) = evidence(estimates)
    assert (found.solves, found.gave_up, found.helped) == (30, 1, 1)
    assert found.votes == {"too_easy": 0, "about_right": 0, "too_hard": 1}
    assert found.median_ms == pytest.approx(found.expected_ms * 0.4, abs=2)
    assert found.low_ms < found.estimate.typical_ms < found.high_ms < found.expected_ms
    assert "2 who gave up or took help" in found.reason

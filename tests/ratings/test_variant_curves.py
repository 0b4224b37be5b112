from math import exp

import pytest
from django.db import transaction

from accounts.models import Player
from ratings import calibrate
from ratings.fair_play import evidence_of
from ratings.fit import refit
from ratings.models import Calibration, GameEstimate, Outlier, Rating
from ratings.store import expected_by_level, expected_for_game, load_statistics
from ratings.suggestions import suggestions
from solves.models import Attempt, ModerationStatus
from solves.signals import solves_changed
from tests.factories import complete, make_game, make_guest, solve, start
from tests.parallel import at_once

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _few_solves_are_enough(monkeypatch):
    monkeypatch.setattr(calibrate, "VARIANT_SOLVES", 9)
    monkeypatch.setattr(calibrate, "FIRST_SOLVES", 6)


def guests(count):
    return [make_guest() for _ in range(count)]


def play(players, variant, seconds, seeds=range(3), level="easy"):
    games = [make_game(level, seed, variant=variant) for seed in seeds]
    return [solve(player, seconds, game) for game in games for player in players]


def change_review(solved, review):
    Attempt.objects.filter(pk=solved.pk).update(review=review)
    solves_changed.send(Player, player=solved.player, solve_ids=[solved.pk])


def classic_figures():
    estimates = GameEstimate.objects.filter(game__variant="classic").order_by("game__seed")
    return [
        list(estimates.values_list("solves", "weight", "total", "typical_ms", "strength")),
        list(Rating.objects.order_by("pk").values_list("solves", "weight", "total", "points")),
        list(Calibration.objects.filter(variant="classic").values()),
        expected_by_level(None, "classic"),
    ]


def test_classic_figures_are_identical_with_and_without_variant_solves():
    def history(*, with_variants):
        with transaction.atomic():
            players, seen = guests(4), []
            for seed in range(3):
                for number, player in enumerate(players[:3]):
                    last = solve(player, 150 + 70 * number + 20 * seed, make_game("easy", seed))
                if with_variants:
                    play(players, "6x6", 30, [seed])
            seen.append(classic_figures())
            suggestions()
            seen.append(classic_figures())
            change_review(last, ModerationStatus.REJECTED)
            seen.append(classic_figures())
            refit()
            seen.append(classic_figures())
            assert Calibration.objects.exclude(variant="classic").count() == with_variants
            transaction.set_rollback(True)
        return seen

    assert history(with_variants=True) == history(with_variants=False)


def test_a_guess_holds_nobody_flags_nobody_and_is_not_given_out(player, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 100
    for seed in range(5):
        solve(player, 2000, make_game("easy", seed))
    [fast] = play([player], "diagonal", 20, [0], "hard")
    play(guests(5), "diagonal", 20, [0], "hard")
    assert fast.counts
    assert not Outlier.objects.exists()
    assert GameEstimate.objects.get(game=fast.game).strength > 1
    assert not suggestions().filter(game=fast.game).exists()
    assert evidence_of(fast).is_guess
    assert expected_for_game(player, fast.game) is None
    assert expected_by_level(player, "6x6") == {"easy": None, "medium": None, "hard": None}


@pytest.mark.parametrize("seconds", [12, 1500])
def test_the_finish_that_makes_enough_teaches_the_curve_however_wrong_the_guess(
    seconds, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        solves = play(guests(3), "4x4", seconds)
    assert expected_by_level(None, "4x4")["easy"] == pytest.approx(seconds * 1000, rel=0.1)
    assert expected_for_game(None, solves[0].game) == pytest.approx(seconds * 1000, rel=0.1)
    assert load_statistics("6x6").is_guess
    assert not Rating.objects.exists()


def test_two_players_cannot_set_a_variants_curve():
    play(guests(2), "4x4", 600, range(5))
    refit()
    assert load_statistics("4x4").is_guess


def test_a_learned_variant_holds_a_fast_solve_by_its_own_times(settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 100
    play(guests(3), "6x6", 400)
    refit()
    honest, fast = (play(guests(1), "6x6", seconds, [7])[0] for seconds in (200, 20))
    assert (honest.held_reason, fast.held_reason) == ("", "speed")
    assert evidence_of(honest).speed == pytest.approx(2, rel=0.25)


def test_the_curve_is_learned_again_as_solves_grow_and_forgotten_when_they_go():
    play(guests(3), "4x4", 40)
    suggestions()
    before = load_statistics("4x4").curve.intercept
    play(guests(3), "4x4", 80)
    suggestions()
    assert exp(load_statistics("4x4").curve.intercept - before) == pytest.approx(1.41, rel=0.05)
    Attempt.objects.update(review=ModerationStatus.REJECTED)
    refit()
    assert load_statistics("4x4").is_guess
    assert not GameEstimate.objects.filter(solves__gt=0).exists()


def test_a_slow_game_is_queued_for_a_level_that_its_variant_has(curator_client):
    play(guests(2), "6x6", 60, range(8))
    slow = play(guests(6), "6x6", 900, [9])[0].game
    refit()
    assert list(suggestions().values_list("game", "suggested_level")) == [(slow.pk, "hard")]
    queue = "/admin/ratings/gameestimate/"
    assert slow.code in curator_client.get(queue, {"game__variant__exact": "6x6"}).text
    assert slow.code not in curator_client.get(queue, {"game__variant__exact": "classic"}).text
    curator_client.post(f"{queue}{slow.pk}/accept/", {"level": "hard"})
    slow.refresh_from_db()
    assert slow.level_id == "hard"


def test_a_rejection_and_its_undoing_reach_the_game_of_a_player_with_no_rating():
    [solved] = play(guests(1), "4x4", 40, [0])
    for review, solves in ((ModerationStatus.REJECTED, 0), (ModerationStatus.NONE, 1)):
        change_review(solved, review)
        assert GameEstimate.objects.get().solves == solves


@pytest.mark.django_db(transaction=True)
def test_parallel_finishes_learn_one_curve_and_all_count(caplog):
    game = play(guests(5), "4x4", 60, [0])[0].game
    attempts = [start(player, game) for player in guests(8)]
    at_once(lambda: complete(attempts.pop()))
    assert GameEstimate.objects.get().solves == 13
    assert expected_for_game(None, game) == pytest.approx(60_000, rel=0.1)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]

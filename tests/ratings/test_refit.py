from io import StringIO

import pytest
from django.core.management import call_command

from ratings import fit
from ratings.models import GameEstimate, Outlier, Rating, Verdict, Vote
from services.deletion import delete_player
from solves.models import Attempt, ModerationStatus
from sudokusite.demo.fill import fill
from tests.factories import make_game, make_player, solve

pytestmark = pytest.mark.django_db


def test_an_empty_site_can_be_refitted():
    call_command("refit", stdout=(printed := StringIO()))
    assert printed.getvalue().startswith("Fitted 0 solves of 0 games by 0 players.")


def test_a_refit_rebuilds_everything_from_the_solves():
    player = make_player()
    *_, suspect = (solve(player, s, make_game(seed=n)) for n, s in enumerate([300] * 8 + [25]))
    for model in (GameEstimate, Rating, Outlier):
        model.objects.all().delete()
    fit.refit()
    assert Rating.objects.get().solves == GameEstimate.objects.filter(solves=1).count() == 9
    assert Outlier.objects.get().solve == suspect


def test_a_refit_clears_what_no_longer_counts():
    solve(make_player(), 60, make_game())
    Attempt.objects.update(review=ModerationStatus.REJECTED)
    fit.refit()
    assert GameEstimate.objects.get().solves == Rating.objects.get().solves == 0


def test_play_during_a_refit_is_not_lost(monkeypatch):
    game, stayer, leaver = make_game(), make_player(), make_player()
    solve(stayer, 200, game)
    solve(leaver, 200, make_game(seed=1))
    save_curve = fit.save_curve

    def play_after_the_fit(*arguments):
        solve(make_player(), 200, game)
        solve(stayer, 200, make_game(seed=2))
        delete_player(leaver)
        return save_curve(*arguments)

    monkeypatch.setattr(fit, "save_curve", play_after_the_fit)
    fit.refit()
    assert GameEstimate.objects.get(game=game).solves == 2
    assert sorted(Rating.objects.values_list("solves", flat=True)) == [1, 2]


@pytest.mark.slow
def test_demo_data_ends_with_ratings_and_votes():
    fill(players=4, solves=24, days=1, seed="1", password="demo")
    counted = Attempt.objects.counted().count()
    assert sum(Rating.objects.values_list("solves", flat=True)) == counted
    assert Vote.objects.filter(verdict=Verdict.RIGHT).exists()

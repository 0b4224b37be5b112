from curation.dashboard import technique_costs
from progress.findings import record_unasked
from ratings.models import TechniqueTimes
from solves.models import Attempt
from tests.factories import make_player, solve, start

DASHBOARD = "/admin/games/level/dashboard/"


def reviewed(game, unaided_ms, helped=(), player=None, **fields):
    attempt = solve(player or make_player(), 300, game)
    Attempt.objects.filter(pk=attempt.pk).update(**fields)
    TechniqueTimes.objects.create(attempt=attempt, unaided_ms=unaided_ms, helped=list(helped))


def cost_of(technique):
    return next(cost for cost in technique_costs("classic") if cost.technique == technique)


def test_a_technique_shows_its_median_its_share_of_help_and_its_price(curator_client, game):
    reviewed(game, {"x_wing": [10_000, 90_000], "hidden_single": [2000]})
    reviewed(game, {"x_wing": [42_500]})
    reviewed(game, {}, helped=["x_wing", "trial"])
    cost = cost_of("x_wing")
    assert (cost.median_seconds, cost.helped, cost.attempts, cost.price) == (None, 1, 3, 100)
    assert "%" not in curator_client.get(DASHBOARD).text.partition("Needed help")[2]
    for _ in range(7):
        reviewed(game, {"x_wing": [42_000]})
    page = " ".join(curator_client.get(DASHBOARD).text.split())
    for words in ("<td>42</td> <td>10</td>", "10% <small>(1/10)", "by search"):
        assert words in page


def test_whoever_may_have_known_the_answer_is_left_out(game):
    reviewed(game, {"x_wing": [1]}, second_go=True)
    reviewed(game, {"x_wing": [1]}, review="held")
    cheat = make_player()
    reviewed(game, {"x_wing": [1]}, player=cheat)
    cheat.banned = True
    cheat.save()
    assert cost_of("x_wing").attempts == 0


def test_ended_attempts_are_reviewed_unasked_and_only_once(game):
    solved = solve(make_player(), 300, game)
    start(make_player(), game)
    record_unasked()
    record_unasked()
    assert TechniqueTimes.objects.get().attempt == solved
    assert sum(len(cost.unaided_ms) for cost in technique_costs("classic")) == game.blanks

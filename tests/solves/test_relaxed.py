import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from curation.dashboard import technique_costs
from leaderboards.models import BestTime
from ratings.models import TechniqueTimes
from services.adoption import adopt_guest
from solves.challenges import challenge_of
from solves.dailies import streak_record
from solves.models import Attempt
from solves.play.start import start_game
from tests import factories

ATTEMPTS = "/api/v1/attempts/"


def post(api, url, body):
    return api.post(url, body, format="json").json()


@pytest.mark.parametrize("way", ["level", "game", "own", "daily", "practice", "challenge"])
def test_every_way_to_start_can_be_relaxed(api, game, way):
    token = challenge_of(factories.solve(factories.make_player(), game=game)).token
    values = {"level": "easy", "daily": "easy", "practice": "pointing", "challenge": token}
    attempt = post(api, ATTEMPTS, {way: values.get(way, game.code), "relaxed": True})
    assert (attempt["relaxed"], attempt["unranked_reason"]) == (True, "relaxed")
    assert attempt["answer"] == Attempt.objects.get(pk=attempt["id"]).game.answer


def test_a_resumed_attempt_never_becomes_relaxed(api, attempt):
    for wish in ({"level": "easy"}, {"game": attempt.game.code}):
        resumed = post(api, ATTEMPTS, wish | {"relaxed": True})
        assert (resumed["id"], resumed["relaxed"], resumed["ranked"]) == (attempt.pk, False, True)
        assert "answer" not in resumed


def test_a_form_follows_the_setting_unless_told_otherwise_and_the_api_ignores_it(api, player):
    Player.objects.update(preferences={"relaxed": True})
    browser = Client()
    browser.force_login(player.user)
    browser.post("/start/", {"level": "easy"})
    browser.post("/start/another/", {"level": "easy"})
    browser.post("/start/", {"daily": "easy", "ranked": "1"})
    post(api, ATTEMPTS, {"level": "medium"})
    relaxed = Attempt.objects.order_by("pk").values_list("relaxed", flat=True)
    assert list(relaxed) == [True, True, False, False]


def test_a_relaxed_daily_counts_for_the_streak_and_its_late_finish_asks_nothing(api, player):
    started = post(api, ATTEMPTS, {"daily": "easy", "relaxed": True})
    factories.wait(Attempt.objects.get(), 600)
    body = {"board": started["answer"], "finished_t": 80_000, "help_ms": [7000]}
    solve = post(api, f"{ATTEMPTS}{started['id']}/finish/", body)
    assert (solve["status"], solve["elapsed_ms"]) == ("solved", 80_000)
    assert solve["unranked_message"] == "This is a relaxed game."
    assert Attempt.objects.values_list("helped", "help_ms", "second_go").get() == (
        True,
        [7000],
        False,
    )
    assert streak_record(player).days == {timezone.localdate()}
    assert not BestTime.objects.exists()


def test_a_go_after_a_relaxed_one_is_a_second_go(api, game):
    first = post(api, ATTEMPTS, {"game": game.code, "relaxed": True})
    post(api, f"{ATTEMPTS}{first['id']}/give-up/", {"helped": True})
    second = Attempt.objects.get(pk=post(api, ATTEMPTS, {"game": game.code})["id"])
    assert (second.second_go, second.ranked) == (True, False)
    assert Attempt.objects.get(pk=first["id"]).helped


@pytest.mark.parametrize("ranked_first", [True, False])
@pytest.mark.parametrize("guest_relaxes", [True, False])
def test_a_merge_leaves_no_ranked_attempt_beside_a_relaxed_one(
    player, game, ranked_first, guest_relaxes
):
    guest = factories.make_guest()
    starts = [(player, not guest_relaxes), (guest, guest_relaxes)]
    for who, relaxed in sorted(starts, key=lambda start: start[1] == ranked_first):
        start_game(who, game, relaxed=relaxed)
    adopt_guest(guest, player)
    assert [one.ranked for one in Attempt.objects.filter(player=player)] == [False, False]


@pytest.mark.parametrize("solved_before", [True, False])
def test_a_guests_solve_keeps_its_rank_only_if_it_ended_before_the_answer_was_held(
    player, game, solved_before
):
    guest = factories.make_guest()
    attempt = factories.start(guest, game)
    steps = [lambda: start_game(player, game, relaxed=True), lambda: factories.complete(attempt)]
    for step in reversed(steps) if solved_before else steps:
        step()
    adopt_guest(guest, player)
    assert Attempt.objects.get(pk=attempt.pk).counts == solved_before


def test_a_relaxed_solve_says_nothing_about_what_a_technique_costs(player, game):
    relaxed = factories.complete(start_game(player, game, relaxed=True)[0])
    for solve in (relaxed, factories.solve(factories.make_player(), game=game)):
        TechniqueTimes.objects.create(attempt=solve, unaided_ms={"hidden_single": [900]}, helped=[])
    assert max(cost.attempts for cost in technique_costs("classic")) == 1


def test_giving_up_with_a_broken_body_is_refused_and_ends_nothing(api, attempt):
    reply = api.post(f"{ATTEMPTS}{attempt.pk}/give-up/", "{", content_type="application/json")
    assert (reply.status_code, reply.json()["code"]) == (400, "bad_json")
    assert api.get(f"{ATTEMPTS}{attempt.pk}/").json()["status"] == "playing"

import pytest
from django.contrib.admin.models import LogEntry

from leaderboards.models import BestTime
from ratings.models import Outlier
from solves.models import Attempt
from tests.factories import make_player, solve, start

QUEUE = "/admin/solves/attempt/"


@pytest.fixture
def held(player, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    return solve(player, seconds=2)


def press(client, solve, button):
    return client.post(f"{QUEUE}{solve.pk}/do/{button}/")


def listed():
    return BestTime.objects.filter(listed=True, leaderboard="easy:all").count()


def test_the_queue_gives_reasons_and_leaves_ordinary_solves_out(curator_client, held):
    solve(make_player("Ordinary"), 300)
    Outlier.objects.create(solve=solve(make_player("Quick"), 40), expected_ms=372_000)
    page = curator_client.get(QUEUE).text
    assert "Faster than a person" in page
    assert "predicts 6:12" in page
    assert "Ordinary" not in page
    assert listed() == 2


@pytest.mark.parametrize(("button", "places"), [("approve", 1), ("reject", 0)])
def test_a_decision_is_logged_and_can_be_undone(curator_client, held, button, places):
    press(curator_client, held, button)
    assert listed() == places
    assert "Faster than" not in curator_client.get(QUEUE).text
    press(curator_client, held, "undo")
    assert (Attempt.objects.get().review, listed(), LogEntry.objects.count()) == ("held", 0, 2)


def test_a_player_is_taken_off_the_leaderboards_and_put_back(curator_client, player):
    first = solve(player)
    press(curator_client, first, "unlist")
    solve(player, 30)
    assert listed() == 0
    press(curator_client, first, "relist")
    assert listed() == 1


@pytest.mark.parametrize(
    ("button", "why"), [("undo", "has no decision to undo"), ("relist", "on the leaderboards")]
)
def test_a_button_that_has_nothing_to_do_says_so(curator_client, held, button, why):
    page = curator_client.get(press(curator_client, held, button).url).text
    assert "Nothing was changed" in page
    assert why in page
    assert not LogEntry.objects.exists()


def test_the_replay_marks_the_game_as_seen(curator_client, curator, held):
    assert 'id="scrub"' in curator_client.get(press(curator_client, held, "replay").url).text
    assert start(curator, held.game).unranked_reason == "seen"


def test_staff_outside_the_group_cannot_decide(client, held):
    client.force_login(make_player(is_staff=True).user)
    assert press(client, held, "approve").status_code == 403


@pytest.mark.parametrize(
    "url", ["accounts/user/", "accounts/user/add/", "auth/group/", "knox/authtoken/"]
)
def test_a_curator_cannot_manage_accounts(curator_client, url):
    assert curator_client.get("/admin/").status_code == 200
    assert curator_client.get(f"/admin/{url}").status_code in (403, 404)


def test_an_admin_deletes_an_account_with_its_attempts(admin_client, player):
    solve(player)
    admin_client.post(f"/admin/accounts/user/{player.user_id}/delete/", {"post": "yes"})
    assert not Attempt.objects.exists()


def test_the_admin_follows_a_chinese_browser(curator_client):
    page = curator_client.get(QUEUE, headers={"Accept-Language": "zh-CN"}).text
    assert ("退出登录" in page, "Log out" in page) == (True, False)

"""What the front page leads with, and what it shows of a board and of other players."""

import re
from datetime import date, timedelta

import pytest
from django.utils import timezone

from curation.sanctions import set_banned
from front.grid_svg import SAMPLE_GIVENS, sketch_of_day
from front.home import daily_leaders
from games.models import Daily
from leaderboards.models import BestTime
from solves.play.finish import give_up
from solves.play.save import pause, resume
from solves.play.start import start_daily
from tests.clock import at
from tests.factories import complete, make_game, make_guest, make_player, solve, start

pytestmark = pytest.mark.django_db


def daily(player, level="easy"):
    today = timezone.localdate()
    if not Daily.objects.filter(date=today, level=level).exists():
        game = make_game(level, seed=today, status="unlisted")
        Daily.objects.create(date=today, level_id=level, game=game)
    return start_daily(player, level, today)[0]


def yesterday():
    return at(timezone.now() - timedelta(days=1))


def heading(page):
    return re.search(r"<h1>(.*?)</h1>", page)[1]


def drawn_digits(page):
    return "".join(re.findall(r"<text[^>]*>(\d+)</text>", page))


@pytest.fixture
def home(client, player):
    client.force_login(player.user)
    return lambda: client.get("/").text


def test_a_newcomer_gets_a_first_game_and_no_claim_to_know_them(client):
    page = client.get("/").text
    assert heading(page) == "Play Sudoku"
    assert "About 4 minutes" in page
    assert "for you" not in page
    assert "Fastest" not in page
    assert not Daily.objects.exists()


def test_the_sample_grid_has_too_few_givens_to_be_a_game():
    assert 81 - SAMPLE_GIVENS.count("0") < 17


def test_times_are_for_you_only_after_a_solve(home, player, game):
    attempt = start(player)
    assert "for you" not in home()
    complete(attempt, 200)
    assert "for you" in home()


def test_a_ranked_game_is_drawn_without_its_digits(home, player, game):
    start(player)
    page = home()
    assert heading(page) == "Your game"
    assert drawn_digits(page) == ""
    assert re.search(r'class="given" d="(.*?)"', page)[1].count("M") == 81 - game.blanks


@pytest.mark.parametrize("variant", ["classic", "4x4", "6x6", "jigsaw", "killer"])
def test_a_paused_game_shows_nothing_of_its_board_until_it_is_resumed(home, player, variant):
    game = make_game(variant=variant)
    attempt = start(player, game)
    pause(player, attempt.pk)
    page = home()
    assert drawn_digits(page) == ""
    assert re.search(r'class="walls" d="(.*?)"', page)[1].count("M") == 1
    assert 'class="dashes"' not in page
    resume(player, attempt.pk)
    assert drawn_digits(home()) == game.puzzle.replace("0", "")


def test_a_regular_is_offered_the_daily_of_their_usual_level_with_their_streak(home, player):
    with yesterday():
        complete(daily(player, "medium"), 300)
    solve(player, 200, make_game())
    page = home()
    assert heading(page) == "Today’s puzzle"
    assert "1-day streak" in page
    assert "Play today’s puzzle" in page
    assert 'name="daily" value="medium"' in page


def test_a_solved_daily_gives_way_to_another_game(home, player):
    solved = complete(daily(player), 252)
    page = home()
    assert "Easy solved in 4:12" in page
    assert f'href="{solved.get_absolute_url()}"' in page
    assert "New game: Easy" in page
    assert "Play today’s puzzle" not in page


def test_after_giving_up_the_daily_the_next_level_can_keep_the_streak(home, player, game):
    solve(player, 200)
    give_up(player, daily(player).pk)
    assert 'name="daily" value="medium"' in home()


def test_each_day_of_a_month_has_a_picture_of_its_own():
    assert len({sketch_of_day(date(2026, 1, day)).marked for day in range(1, 32)}) == 31


def test_the_leaders_are_listed_players_and_their_names_stay_text(client):
    unlisted = make_player("Unlisted")
    unlisted.off_leaderboards = True
    unlisted.save()
    for one, seconds in [(make_guest(), 100), (unlisted, 110), (make_player("<i>Bo</i>"), 120)]:
        complete(daily(one), seconds)
    complete(daily(make_player()), 130)
    assert BestTime.objects.filter(leaderboard__startswith="daily").count() == 4
    client.force_login(make_player().user)
    page = client.get("/").text
    assert "&lt;i&gt;Bo&lt;/i&gt;" in page
    assert "Fastest of 2 players" in page
    assert "2:00" in page
    assert "Unlisted" not in page


@pytest.mark.parametrize("flag", ["private", "must_rename"])
def test_a_leader_whose_name_is_hidden_is_not_named(client, flag):
    leader = make_player("Hidden")
    complete(daily(leader), 120)
    setattr(leader, flag, True)
    leader.save()
    client.force_login(make_player().user)
    page = client.get("/").text
    assert "2:00" in page
    assert "Hidden" not in page


def test_a_banned_leader_is_gone_at_once(client):
    leader = make_player("Cheat")
    complete(daily(leader), 120)
    client.force_login(make_player().user)
    assert "Cheat" in client.get("/").text
    set_banned(leader, banned=True)
    assert "Fastest" not in client.get("/").text


def test_yesterdays_leaders_stand_until_today_has_a_time(client, player):
    with yesterday():
        day = complete(daily(player), 120).day
    assert daily_leaders(timezone.localdate(), None).day == day
    assert "Fastest yesterday" in client.get("/").text
    complete(daily(player), 150)
    assert "Fastest today" in client.get("/").text


def test_only_staff_have_a_link_to_the_admin(admin_client, client, player):
    client.force_login(player.user)
    assert 'href="/admin/"' in admin_client.get("/").text
    assert "/admin/" not in client.get("/").text

"""The result says what a solve changed, and nothing that it did not."""

from datetime import date

import pytest
from django.db.models import F

from front.result import daily_result
from games.models import Daily, LevelName
from ratings.models import Rating
from solves.logs import move_log, store_whole_log
from solves.models import Attempt, CompactLog, Source, Unranked
from solves.play.finish import give_up
from solves.play.start import start_daily
from solves.replay import pace_row
from tests.clock import at
from tests.factories import complete, make_game, make_guest, make_player, solve, start
from tests.reading import client_of, read

pytestmark = pytest.mark.django_db


def result(attempt):
    return read(attempt.player, attempt.get_absolute_url())


def on(day, time="12:00"):
    return at(f"2027-03-{day:02} {time}")


def begin(player, day, level="easy"):
    """Every level's daily is an easy game here, since those are quick to make."""
    when = date(2027, 3, day)
    if not Daily.objects.filter(date=when, level=level).exists():
        Daily.objects.create(date=when, level_id=level, game=make_game(seed=f"{day}{level}"))
    return start_daily(player, level, when)[0]


def solve_dailies(player, *days):
    for day in days:
        with on(day):
            last = complete(begin(player, day), 252)
    return last


def shared(attempt):
    return next(result(attempt).all("textarea")).children[0].split("\n")


def test_a_best_is_claimed_only_by_a_solve_that_beat_the_earlier_ones(player):
    first, better, tie = solve(player, 200), solve(player, 188), solve(player, 188)
    assert "Personal best by 0:12" in result(better).text
    assert "Your best at the time" in result(first).text
    assert "Personal best" not in result(first).text + result(tie).text


def test_the_rating_and_its_change_show_until_something_else_moves_it(player):
    first = solve(player, 400)
    before = Rating.objects.get().table_points
    assert result(first).figures["First rating"] == str(before)
    second = solve(player, 100)
    after = Rating.objects.get().table_points
    assert result(second).figures["Rating"] == f"{after} +{after - before}"
    assert not {"Rating", "First rating"} & set(result(first).figures)
    Rating.objects.update(table_points=F("table_points") + 5)
    assert "Rating" not in result(second).figures


def test_only_the_first_daily_of_a_day_grows_the_streak(player):
    third = solve_dailies(player, 1, 2, 3)
    with on(3, "13:00"):
        another = complete(begin(player, 3, "medium"))
        assert result(third).figures["Day streak"] == "2 → 3"
        assert result(another).figures["Day streak"] == "3"
    with on(9):
        figures = result(third).figures
        assert (figures["Streak that day"], figures["Rank that day"]) == ("2 → 3", "1")
        late = complete(begin(player, 8))
        assert "You started this puzzle after its day" in result(late).text
        assert daily_result(late).streak is None


def test_a_daily_finished_after_midnight_grows_the_streak_and_keeps_its_date(player):
    solve_dailies(player, 1)
    with on(2, "23:58"):
        attempt = begin(player, 2)
    with on(3, "00:02"):
        attempt = complete(attempt, 252)
        page, lines = result(attempt), shared(attempt)
    assert page.figures["Day streak"] == "1 → 2"
    assert page.form_data("Next puzzle: Easy") == {"daily": "easy"}
    assert lines[:2] == ["Daily Sudoku, March 2, 2027", "Easy · 4:12"]
    assert lines[3:] == ["🔥 2 days in a row", "http://testserver/daily/?date=2027-03-02"]


def test_the_next_daily_is_one_that_is_not_over_and_then_a_countdown(player):
    with on(1, "23:00"):
        first = complete(begin(player, 1, "medium"))
        assert result(first).form_data("Next puzzle: Hard") == {"daily": "hard"}
        others = [begin(player, 1, level) for level in LevelName.values if level != "medium"]
        assert result(first).links("Continue today’s puzzle: Hard") == [f"/play/{others[1].pk}/"]
        for other in others:
            give_up(player, other.pk)
        assert result(first).form_data("New game")
        assert "New puzzles in 1:00:00" in result(first).text


def test_the_days_table_shows_the_leaders_and_the_players_own_place(player):
    with on(1):
        for seconds in range(100, 109):
            complete(begin(make_player(), 1), seconds)
        page = result(complete(begin(player, 1), 200))
    ranks = [row[0] for row in page.rows if len(row) <= 3]
    assert ranks == ["1", "2", "3", "4", "5", "⋯", "8", "9", "10"]
    assert page.figures["Rank today"] == "10"


def test_so_does_a_games_table_with_a_link_to_the_rest(player):
    game = make_game()
    first = complete(start(make_player(), game), 100)
    assert not result(first).links("See all")
    for seconds in range(101, 109):
        complete(start(make_player(), game), seconds)
    page = result(complete(start(player, game), 200))
    ranks = [row[0] for row in page.rows if len(row) <= 3]
    assert ranks == ["1", "2", "3", "4", "5", "⋯", "8", "9", "10"]
    assert page.links("See all") == [f"{game.get_absolute_url()}#times"]


def test_a_days_tables_open_on_a_level_that_the_player_solved(player):
    with on(1):
        complete(begin(player, 1, "hard"), 252)
        begin(player, 1, "master")
    with on(2):
        page = read(player, "/leaderboards/daily/?date=2027-03-01")
        assert page.rows == [["1", "Ada", "4:12"]]
        assert not page.links("Day")
        assert read(player, "/leaderboards/daily/?date=2027-03-01&level=easy").rows == []


def test_the_pace_row_marks_the_stretch_that_took_long(player):
    attempt = solve(player, 200)
    moves = move_log(attempt)
    for at_move, move in enumerate(moves):
        move["t"] = at_move * 1000 + (150_000 if at_move > len(moves) / 2 else 0)
    CompactLog.objects.all().delete()
    store_whole_log(attempt, "paced", moves)
    assert pace_row(attempt) == "🟩🟩🟧🟩🟩"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"relaxed": True, "unranked_reason": Unranked.RELAXED}, "A relaxed game."),
        ({"source": Source.OFFLINE, "unranked_reason": Unranked.OFFLINE}, "this one offline."),
    ],
)
def test_relaxed_and_offline_results_read_kindly(player, fields, said):
    attempt = start(player)
    Attempt.objects.filter(pk=attempt.pk).update(**fields)
    page = result(complete(attempt))
    assert said in page.text
    assert "Unranked." not in page.text
    assert page.figures == {}


def test_a_variant_with_one_level_asks_for_no_vote(player):
    assert "the right level?" in result(solve(player)).text
    assert "the right level?" not in result(solve(player, variant="4x4")).text


def test_chinese_sentences_are_joined_without_a_space():
    guest = make_guest()
    url = solve(guest).get_absolute_url()
    html = client_of(guest).get(url, headers={"Accept-Language": "zh-hans"}).text
    shown = html[html.index("<main") : html.index("<dialog")]
    assert "。" in shown
    assert "。 " not in shown.replace("\n", " ")

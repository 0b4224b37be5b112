from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.db import OperationalError
from django.utils import timezone

from curation.admin import game_bulk
from curation.changes import Change
from curation.history import entry_text
from games.dailies import daily_game
from games.models import Daily, Game
from games.regrade import relevel
from leaderboards.keys import Period, game_key, level_key
from leaderboards.standings import size_of
from tests.curation.admin_pages import LIST, act, state, submit
from tests.factories import make_game, make_player, set_rules, solve


def advance(client, page, url):
    steps = 1
    while "data-advance" in page.text:
        page, steps = submit(client, page, url), steps + 1
    return page, steps


def history(game):
    entries = LogEntry.objects.filter(content_type__model="game", object_id=game.pk)
    return list(map(entry_text, entries.order_by("pk")))


def easy_size():
    return size_of(level_key("easy", Period.ALL, timezone.localdate(), "classic"))


@pytest.fixture
def short_steps(monkeypatch):
    monkeypatch.setattr("curation.steps.STEP_SECONDS", 0)
    monkeypatch.setattr(game_bulk, "GAMES_A_TRANSACTION", 2)


def test_retiring_only_stops_dealing_and_restoring_undoes_it(curator_client, player, game):
    solve(player)
    assert "Retired 1 game." in act(curator_client, "retire", [game]).text
    assert not Game.objects.dealable().exists()
    assert (easy_size(), curator_client.get(game.get_absolute_url()).status_code) == (1, 200)
    act(curator_client, "restore", [game])
    assert Game.objects.dealable().get() == game
    assert history(game) == ["Retired.", "Restored."]


@pytest.mark.parametrize("single", [False, True])
def test_moving_first_says_how_many_solves_leave(curator_client, player, game, single):
    url = f"{LIST}{game.pk}/change/" if single else LIST
    solve(player)
    solve(make_player(), game=game)
    question = act(curator_client, "move", [game], url, level="hard")
    assert "1 solve will leave level leaderboards" in question.text
    assert (state(game), easy_size()) == (("easy", False, "published"), 1)
    assert "Moved 1 game to hard." in submit(curator_client, question, url).text
    relevel()
    assert state(game) == ("hard", True, "published")
    assert (easy_size(), size_of(game_key(game.pk))) == (0, 2)
    assert history(game) == ["Moved from easy to hard. A curator set the level."]


def test_the_level_is_handed_back_to_the_grader(curator_client, player, game):
    solve(player)
    act(curator_client, "move", [game], level="hard", confirmed="yes")
    question = act(curator_client, "hand_back", [game])
    assert "1 solve will return" in question.text
    submit(curator_client, question)
    assert (state(game), easy_size()) == (("easy", False, "published"), 1)


def test_an_unknown_level_is_asked_for_again(curator_client, game):
    page = act(curator_client, "move", [game], level="absurd", confirmed="yes")
    assert "Select a valid choice" in page.text
    assert not history(game)


def test_publishing_leaves_out_guessing_games_and_says_so(curator_client):
    fair, guessing = (make_game(seed=seed, status="unlisted") for seed in range(2))
    Game.objects.filter(pk=guessing.pk).update(hardest="trial")
    page = act(curator_client, "publish", [fair, guessing])
    assert "Left out 1 game: a game that needs guessing" in page.text
    assert Game.objects.published().get() == fair


@pytest.mark.parametrize("action", ["publish", "retire", "restore", "move", "hand_back"])
def test_no_change_touches_todays_or_a_future_daily(curator_client, action):
    today = timezone.localdate()
    games = [daily_game("easy", today), make_game(status="reserved")]
    Daily.objects.create(date=today + timedelta(days=1), level_id="easy", game=games[1])
    before = [state(game) for game in games]
    page = act(curator_client, action, games, level="hard", confirmed="yes")
    assert "Left out 2 games: today’s and future dailies" in page.text
    assert [state(game) for game in games] == before


@pytest.mark.parametrize("across", [0, 1])
def test_a_long_change_goes_in_steps_and_keeps_its_filter(curator_client, short_steps, across):
    games, other = [make_game(seed=seed) for seed in range(5)], make_game("medium")
    url = f"{LIST}?level__name__exact=easy"
    chosen = games[:1] if across else games
    question = act(curator_client, "move", chosen, url, level="hard", select_across=across)
    page, steps = advance(curator_client, submit(curator_client, question, url), url)
    assert (steps, "Moved 5 games to hard." in page.text) == (3, True)
    assert [len(history(game)) for game in (*games, other)] == [1, 1, 1, 1, 1, 0]


def test_games_are_generated_in_steps(curator_client, short_steps):
    url = f"{LIST}generate/"
    first = curator_client.post(url, {"level": "medium", "count": 3})
    page, steps = advance(curator_client, first, url)
    assert (steps, "Generated 3 medium games." in page.text) == (3, True)
    made = Game.objects.published().filter(level="medium")
    assert [history(game) for game in made] == [["Generated."]] * 3


def test_generating_refuses_too_many_games_and_impossible_rules(curator_client):
    url = f"{LIST}generate/"
    assert "100000" in curator_client.post(url, {"level": "easy", "count": 10**9}).text
    set_rules("easy", blanks=80)
    assert "No game meets" in curator_client.post(url, {"level": "easy", "count": 1}).text
    assert not Game.objects.exists()


def test_generating_that_stops_part_way_says_what_it_made(curator_client, short_steps):
    url = f"{LIST}generate/"
    page = submit(curator_client, curator_client.post(url, {"level": "easy", "count": 5}), url)
    set_rules("easy", blanks=80)
    page = submit(curator_client, page, url)
    assert "Generated 2 of 5 easy games, then stopped. No game meets" in page.text
    assert (Game.objects.count(), page.context["form"]["count"].value()) == (2, 3)


def test_reloading_a_step_of_generating_makes_no_more_games(curator_client, short_steps):
    url = f"{LIST}generate/"
    first = curator_client.post(url, {"level": "easy", "count": 5})
    submit(curator_client, first, url)
    assert "Generated 2 of 5 easy games" in submit(curator_client, first, url).text
    assert Game.objects.count() == 2


def test_a_change_that_the_database_stops_says_what_it_did(
    curator_client, short_steps, monkeypatch
):
    def refuse(*_arguments):
        raise OperationalError("database is locked")

    page = act(curator_client, "retire", [make_game(seed=seed) for seed in range(3)])
    monkeypatch.setattr(Change, "make", refuse)
    text = submit(curator_client, page).text
    assert "Stopped after 2 of 3 games." in text
    assert "Retired 2 games." in text


def test_a_move_to_the_level_that_a_curator_has_set_changes_nothing(curator_client, game):
    act(curator_client, "move", [game], level="hard", confirmed="yes")
    assert "Nothing was changed" in act(curator_client, "move", [game], level="hard").text
    assert len(history(game)) == 1


def test_the_chosen_games_are_exported(curator_client, game):
    make_game(seed="other")
    download = act(curator_client, "export_action", [game], format="lines")
    assert download.getvalue().decode().replace(".", "0").split() == [game.puzzle]

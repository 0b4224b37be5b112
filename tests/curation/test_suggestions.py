import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.utils import timezone

from curation.admin.suggestions import SuggestionAdmin
from games.models import Daily, Game
from leaderboards.keys import Period, game_key, level_key
from leaderboards.standings import size_of
from ratings.models import Vote
from ratings.suggestions import suggestions
from tests.curation.admin_pages import SUGGESTIONS, queue_game
from tests.factories import make_player, solve


@pytest.fixture
def level(game):
    """The level suggested for `game`, an easy one that took eight players half an hour each."""
    for _ in range(8):
        solve(make_player(), 1800)
    return suggestions().get().suggested_level


def decide(client, game, choice, **data):
    return client.post(f"{SUGGESTIONS}{game.pk}/{choice}/", data, follow=True)


def test_a_game_comes_with_its_evidence_and_without_its_digits(curator_client, player, game, level):
    Vote.objects.create(player=player, game=game, verdict="too_hard")
    page = curator_client.get(SUGGESTIONS).text
    for words in (f"easy → {level}", "median 30:00", "95%: ", "1 <small>too hard", "8 solves off"):
        assert words in page
    assert game.puzzle not in page
    assert game.answer not in page


def test_accepting_moves_the_game_for_good(curator_client, game, level):
    assert "No game seems mislevelled" in decide(curator_client, game, "accept", level=level).text
    assert Game.objects.values_list("level", "level_curated").get() == (level, True)
    assert size_of(level_key("easy", Period.ALL, timezone.localdate(), "classic")) == 0
    assert size_of(game_key(game.pk)) == 8
    history = curator_client.get(f"/admin/games/game/{game.pk}/history/").text
    assert f"Moved from easy to {level}" in history


def test_dismissing_keeps_the_level_and_is_logged_once(curator_client, game, level):
    assert "No game seems mislevelled" in decide(curator_client, game, "dismiss").text
    assert "Nothing was changed" in decide(curator_client, game, "dismiss").text
    assert Game.objects.values_list("level", "level_curated").get() == ("easy", False)
    assert LogEntry.objects.get().get_edited_object() == game


@pytest.mark.parametrize("seen", ["hard", "", "nonsense"])
def test_only_the_level_that_is_still_suggested_is_accepted(curator_client, seen):
    game = queue_game(1, 2)
    assert "Nothing was changed" in decide(curator_client, game, "accept", level=seen).text
    assert Game.objects.get().level_id == "easy"


def test_an_unknown_game_is_no_error(curator_client):
    assert "Nothing was changed" in decide(curator_client, Game(pk=10**30), "dismiss").text


def test_a_game_beyond_every_level_can_only_be_dismissed(curator_client):
    queue_game(1, 2, suggested_level="")
    page = curator_client.get(SUGGESTIONS).text
    assert ">Dismiss<" in page
    assert ">Accept<" not in page


@pytest.mark.parametrize("status", ["published", "unlisted"])
def test_the_queue_speaks_of_retiring_only_where_the_games_page_offers_it(curator_client, status):
    game = queue_game(1, 2, suggested_level="")
    if status == "unlisted":
        Game.objects.update(status=status)
        Daily.objects.create(date="2020-01-01", level_id="easy", game=game)
    offered = ">Retire<" in curator_client.get(f"/admin/games/game/{game.pk}/change/").text
    promised = "You can retire it" in curator_client.get(SUGGESTIONS).text
    assert offered == promised == (status == "published")


def test_todays_daily_waits_until_tomorrow(curator_client):
    game = queue_game(1, 2)
    Daily.objects.create(date=timezone.localdate(), level_id="easy", game=game)
    assert ">Accept<" not in curator_client.get(SUGGESTIONS).text
    decide(curator_client, game, "accept", level="medium")
    assert Game.objects.get().level_id == "easy"


def test_the_queue_is_paged_strongest_first_and_keeps_its_page(curator_client, monkeypatch):
    monkeypatch.setattr(SuggestionAdmin, "list_per_page", 2)
    weak, strong, middling = queue_game(1, 2), queue_game(2, 9), queue_game(3, 5)
    rows = curator_client.get(SUGGESTIONS).context["rows"]
    assert [row.evidence.game for row in rows] == [strong, middling]
    dismiss = f"{SUGGESTIONS}{weak.pk}/dismiss/?p=2"
    assert dismiss in curator_client.get(f"{SUGGESTIONS}?p=2").text
    assert curator_client.post(dismiss).url == f"{SUGGESTIONS}?p=2"


def test_deciding_takes_a_post_and_the_permission(curator, curator_client):
    game = queue_game(1, 2)
    assert curator_client.get(f"{SUGGESTIONS}{game.pk}/dismiss/").url == SUGGESTIONS
    curator.user.groups.get().permissions.clear()
    assert curator_client.get(SUGGESTIONS).status_code == 403
    curator.user.user_permissions.add(Permission.objects.get(codename="view_gameestimate"))
    assert ">Dismiss<" not in curator_client.get(SUGGESTIONS).text
    assert decide(curator_client, game, "dismiss").status_code == 403
    assert decide(curator_client, game, "accept", level="medium").status_code == 403

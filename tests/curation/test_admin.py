from django.utils import timezone

from games.models import Game, Level
from leaderboards.keys import Period, game_key, level_key
from leaderboards.standings import size_of
from tests.factories import solve, start


def level_size(level):
    return size_of(level_key(level, Period.ALL, timezone.localdate()))


def test_a_level_is_edited_and_impossible_rules_are_refused(admin_client):
    rules = {"tier": 0, "ceiling": 135, "min_score": 0, "max_score": 119, "symmetry": "none"}
    url = "/admin/games/level/easy/change/"
    assert "1 to 64 blanks" in admin_client.post(url, rules | {"blanks": 80}).text
    admin_client.post(url, rules | {"blanks": 40})
    assert Level.objects.get(name="easy").blanks == 40


def test_games_are_generated_and_retired(admin_client):
    admin_client.post(
        "/admin/games/level/", {"action": "generate_games", "_selected_action": "easy"}
    )
    ids = list(Game.objects.published().values_list("pk", flat=True))
    assert len(ids) == 10
    admin_client.post("/admin/games/game/", {"action": "retire", "_selected_action": ids})
    assert not Game.objects.published().exists()


def test_the_grid_takes_a_click_and_marks_the_game_seen(admin_client, admin_user, game):
    assert game.puzzle not in admin_client.get(f"/admin/games/game/{game.pk}/change/").text
    assert admin_client.post(f"/admin/games/game/{game.pk}/grid/").text.count("<td") >= 81
    assert start(admin_user.player, game).unranked_reason == "seen"


def test_moving_a_game_takes_its_solves_off_level_leaderboards(admin_client, player, game):
    solve(player)
    change = {"level": "hard", "status": "published"}
    admin_client.post(f"/admin/games/game/{game.pk}/change/", change)
    assert (level_size("easy"), level_size("hard"), size_of(game_key(game.pk))) == (0, 0, 1)

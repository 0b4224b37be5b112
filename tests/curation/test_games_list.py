import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from ratings.models import Vote
from solves.models import Seen
from tests.factories import make_game, make_player, solve, start

LIST = "/admin/games/game/"


def listed(client, query):
    return list(client.get(f"{LIST}?{query}").context["cl"].result_list)


@pytest.fixture
def games(db):
    """Medians of 1:10 and 5:00 (whose mean is less than the first's), and none."""
    quick, slow, fresh = (make_game(seed=seed) for seed in range(3))
    for game, times in ((quick, (60, 70, 2000)), (slow, (100, 280, 320, 400))):
        for seconds in times:
            solve(player := make_player(), seconds, game)
            verdict = "too_easy" if seconds < 300 else "too_hard"
            Vote.objects.create(player=player, game=game, verdict=verdict)
    solve(player, 5, slow)
    return quick, slow, fresh


def test_figures_are_of_counted_solves_and_the_median_is_true(curator_client, games):
    rows = listed(curator_client, "o=7")
    assert [(game.solves, game.median_ms, game.too_easy, game.too_hard) for game in rows] == [
        (3, 70_000, 2, 1),
        (4, 300_000, 2, 2),
        (0, None, 0, 0),
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("o=7", [0, 1, 2]),
        ("o=-7", [1, 0, 2]),
        ("o=6", [2, 0, 1]),
        ("o=-10", [1, 0, 2]),
        ("median=0-3", [0]),
        ("median=3-5", []),
        ("median=5-10", [1]),
        ("solves=0", [2]),
        ("solves=1-5&o=-7", [1, 0]),
        ("votes=too_easy", [0]),
        ("votes=none", [2]),
        ("seen=no", [2]),
        ("score=0-150", [2, 1, 0]),
        ("score=3000-", []),
        ("technique=x_wing", []),
        ("level__name__exact=hard", []),
        ("status__exact=retired", []),
    ],
)
def test_the_list_filters_and_sorts(curator_client, games, query, expected):
    assert listed(curator_client, query) == [games[at] for at in expected]


def test_levels_and_techniques_sort_by_difficulty(curator_client):
    games = [make_game(level) for level in ("easy", "hard", "expert", "master")]
    assert listed(curator_client, "o=2") == listed(curator_client, "o=4") == games


def test_a_game_is_found_by_its_link(curator_client, games):
    assert listed(curator_client, f"q=http://testserver/g/{games[1].code}/") == [games[1]]


@pytest.mark.parametrize("query", ["median=x", "o=99"])
def test_a_senseless_address_is_no_error(curator_client, game, query):
    assert curator_client.get(f"{LIST}?{query}", follow=True).status_code == 200


@pytest.mark.parametrize("query", ["technique=%00", "q=%00", "score=%00"])
def test_a_null_character_in_the_address_is_refused(curator_client, game, query):
    assert curator_client.get(f"{LIST}?{query}", follow=True).status_code == 400


def test_more_games_take_no_more_queries(curator_client, game):
    curator_client.get(LIST)
    with CaptureQueriesContext(connection) as few:
        curator_client.get(LIST)
    count = len(few)
    for seed in range(5):
        make_game(seed=seed)
    with CaptureQueriesContext(connection) as many:
        curator_client.get(LIST)
    assert len(many) == count


def test_no_digits_or_seed_show_before_the_click(curator_client):
    game = make_game(seed="hush-hush")
    for url in (LIST, f"{LIST}{game.pk}/change/", f"{LIST}{game.pk}/grid/"):
        page = curator_client.get(url, follow=True).text
        assert not any(secret in page for secret in (game.puzzle, game.answer, game.seed))
    assert curator_client.get(f"{LIST}?answer__startswith=1").status_code == 400
    assert not Seen.objects.exists()


@pytest.mark.parametrize("status", [Game.Status.PUBLISHED, Game.Status.RESERVED])
def test_the_click_shows_the_path_and_marks_the_game_seen(curator_client, curator, status):
    game = make_game("master", status=status)
    page = curator_client.post(f"{LIST}{game.pk}/grid/").text
    assert game.puzzle in page
    assert f"<code>{game.seed}</code>" in page
    assert page.count(" Put ") == game.blanks
    assert start(curator, game).unranked_reason == "seen"


def test_staff_need_a_permission_for_each_page(client, game):
    user = make_player(is_staff=True).user
    client.force_login(user)
    page = f"{LIST}{game.pk}/change/"
    assert client.post(f"{LIST}{game.pk}/grid/").status_code == 403
    user.user_permissions.add(Permission.objects.get(codename="view_game"))
    assert client.get(page).status_code == 200
    for url in (page, f"{LIST}generate/", "/admin/games/daily/add/"):
        assert client.post(url, {"action": "retire"}).status_code == 403
    client.post(LIST, {"action": "retire", "_selected_action": game.pk})
    assert Game.objects.published().exists()

"""The review's page, and the ways to it."""

import pytest
from django.utils.html import strip_tags

from accounts.models import Player
from games.models import Game
from ratings.models import TechniqueTimes
from solves.models import Attempt, CompactLog
from solves.play.finish import give_up
from solves.play.start import practise
from tests.factories import complete, make_game, make_guest, make_player, solve, start
from tests.played_games import end, logical_moves, wrong


def read(client, url):
    reply = client.get(url)
    assert reply.status_code == 200
    return reply.content.decode()


def words(client, attempt):
    return " ".join(strip_tags(read(client, f"/review/{attempt.pk}/")).split())


@pytest.fixture(autouse=True)
def _logged_in(client, player, game):
    client.force_login(player.user)


def test_the_page_opens_for_exactly_those_who_may_see_the_replay(client, player, game):
    def statuses(attempt):
        return {client.get(f"/{page}/{attempt.pk}/").status_code for page in ("review", "replay")}

    theirs = solve(make_player(), game=game)
    assert statuses(theirs) == {403}
    mine = start(player, game)
    assert (statuses(theirs), statuses(mine)) == ({403}, {404})
    give_up(player, mine.pk)
    assert statuses(theirs) == statuses(mine) == {200}
    assert statuses(solve(make_guest(), game=game)) == {200}
    Player.objects.filter(pk=theirs.player_id).update(private=True)
    assert statuses(theirs) == {404}
    client.logout()
    assert statuses(mine) == {403}


def test_the_result_the_replay_and_the_history_lead_to_it(client, player):
    given_up = give_up(player, start(player, make_game(seed="other")).pk)
    for attempt in (solve(player), given_up):
        for url in (f"/result/{attempt.pk}/", f"/replay/{attempt.pk}/", f"/u/{player.user}/"):
            assert f'href="/review/{attempt.pk}/"' in read(client, url)


def test_each_technique_leads_to_its_lesson_and_its_drill(client, player):
    game = make_game("hard")
    html = read(client, f"/review/{solve(player, game=game).pk}/")
    for technique in (game.hardest, "hidden_single"):
        assert f'href="/learn/{technique}/"' in html
        assert f'href="/learn/{technique}/drill/"' in html


def test_only_a_clean_game_without_help_is_called_flawless(client, player):
    attempt = solve(player, 44)
    assert "A flawless game" in words(client, attempt)
    Attempt.objects.filter(pk=attempt.pk).update(helped=True)
    assert "A flawless game" not in words(client, attempt)


def test_a_game_given_up_says_how_far_it_got_and_what_still_stood(client, player, game):
    first, second, third, *_ = logical_moves(game)
    page = words(client, end(start(player, game), [first, second, wrong(third, 5000)], 12_000))
    assert f"It ended with 2 of {game.blanks} digits right." in page
    assert "Still there at the end" in page


def test_a_game_without_moves_says_so(client, player, game):
    assert "No digit was entered" in words(client, give_up(player, start(player, game).pk))
    solved = solve(player, game=make_game(seed="other"))
    CompactLog.objects.filter(attempt=solved).delete()
    assert "Not all of this game’s moves were recorded" in words(client, solved)


@pytest.mark.parametrize(
    ("hardest", "said"),
    [("swordfish", 'href="/learn/swordfish/">Swordfish'), ("trial", "have to try digits out")],
)
def test_the_result_names_the_hardest_technique_from_the_stored_grade(
    client, player, hardest, said
):
    attempt = solve(player)
    Game.objects.filter(pk=attempt.game_id).update(hardest=hardest)
    assert said in read(client, f"/result/{attempt.pk}/")


def test_the_result_of_a_practice_game_leads_back_to_its_lesson(client, player):
    html = read(client, f"/result/{complete(practise(player, 'x_wing')[0]).pk}/")
    assert "Practice: X-Wing" in html
    assert 'href="/learn/x_wing/">Back to the lesson' in html


def test_opening_the_page_twice_stores_the_times_by_technique_once(client, player):
    attempt = solve(player)
    words(client, attempt)
    words(client, attempt)
    assert TechniqueTimes.objects.filter(attempt=attempt).count() == 1

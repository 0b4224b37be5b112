from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.managing import pin
from clubs.membership import create_club
from clubs.posts import post_game
from contests.hosting import end
from contests.joining import join
from contests.making import make, rematch
from contests.models import Contest
from game_collections.editing import create_collection
from games.models import Game
from sudokusite import housekeeping
from tests import factories
from tests.clock import at
from tests.contest_play import lobby, played


def left_after(days):
    with at(timezone.now() + timedelta(days=days)):
        housekeeping.step()
    assert set(Game.objects.all()) == {one.game for one in Contest.objects.all()}
    return set(Contest.objects.all())


def test_contests_that_nobody_played_go_after_a_week_with_their_games(player):
    past, called_off = played(player), lobby(player)
    end(player, called_off)
    planned = make(player, "easy", "4x4", starts_at=timezone.now() + timedelta(days=30))
    unstarted = {lobby(player), rematch(player, past), called_off}
    assert left_after(6) == {past, planned, *unstarted}
    assert left_after(8) == {past, planned}
    assert left_after(38) == {past}


def test_a_lobby_stays_while_people_still_arrive(player):
    contest = lobby(player)
    with at(timezone.now() + timedelta(days=5)):
        join(factories.make_player(), contest)
    assert left_after(8) == {contest}


@pytest.mark.parametrize("share", [pin, post_game])
def test_a_game_that_a_club_holds_outlives_its_contest(player, share):
    contest = lobby(player)
    end(player, contest)
    share(create_club(player, "Family"), contest.game)
    with at(timezone.now() + timedelta(days=8)):
        housekeeping.step()
    assert not Contest.objects.exists()
    assert Game.objects.filter(pk=contest.game_id).exists()


def test_a_game_that_someone_has_collected_outlives_its_contest(player):
    contest = lobby(player)
    end(player, contest)
    collection = create_collection(player, {"title": "Kept"}, [contest.game])
    with at(timezone.now() + timedelta(days=8)):
        housekeeping.step()
    assert not Contest.objects.exists()
    assert collection.games() == [contest.game]

"""What others see of a player who is banned, deactivated, or has to choose a new name."""

from functools import partial
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from accounts.models import Player, User
from clubs.membership import create_club, join, leave, successions
from clubs.models import Membership
from curation.sanctions import set_banned, set_must_rename
from leaderboards.keys import game_key
from leaderboards.models import BestTime
from leaderboards.standings import standings
from services.finish import finish
from solves.challenges import challenge_of, take_up
from solves.moves import NewBatch
from solves.play.start import start_daily
from tests.factories import complete, make_player, solve, start, winning_moves
from tests.parallel import at_once
from tests.reading import client_of

NAME = "Rudolf"


def ban(player, hide):
    set_banned(player, banned=hide)


def deactivate_by_saving(player, hide):
    player.user.is_active = not hide
    player.user.save()


def deactivate_by_query(player, hide):
    User.objects.filter(is_active=hide, player=player).update(is_active=not hide)


def deactivate_in_bulk(player, hide):
    player.user.is_active = not hide
    User.objects.bulk_update([player.user], ["is_active"])


WAYS = [ban, deactivate_by_saving, deactivate_by_query, deactivate_in_bulk]


@pytest.fixture
def scene(player, game):
    """Ada and Rudolf share a club and a daily, and have taken up each other's challenges."""
    rival = make_player(NAME)
    theirs = solve(rival, 70)
    sent = challenge_of(theirs)
    mine = complete(take_up(player, sent)[0], 100)
    daily = complete(start_daily(player, "easy", timezone.localdate())[0], 90)
    complete(take_up(rival, challenge_of(daily))[0], 80)
    club = create_club(player, "Class 3B").club
    join(rival, club.invitation)
    tables = [
        "/leaderboards/",
        "/leaderboards/daily/",
        "/leaderboards/ratings/",
        game.get_absolute_url(),
        sent.get_absolute_url(),
        challenge_of(daily).get_absolute_url(),
        f"/result/{mine.pk}/",
        f"/result/{daily.pk}/",
        *(f"/clubs/{club.code}/{page}" for page in ("", "week/", "members/")),
        "/me/delete/",
        "/api/v1/leaderboards/easy/",
        "/api/v1/dailies/easy/leaderboard/",
        "/api/v1/ratings/",
        f"/api/v1/games/{game.code}/leaderboard/",
        f"/api/v1/challenges/{challenge_of(daily).token}/",
        *(f"/api/v1/clubs/{club.code}/{call}" for call in ("", "today/", "week/")),
    ]
    belongings = [
        f"/replay/{theirs.pk}/",
        f"/api/v1/attempts/{theirs.pk}/replay/",
        f"/api/v1/challenges/{sent.token}/",
        f"/api/v1/attempts/{mine.pk}/race/",
    ]
    return SimpleNamespace(
        rival=rival,
        mine=mine,
        tables=tables,
        belongings=belongings,
        profiles=[f"/u/{NAME}/", f"/api/v1/players/{NAME}/"],
        picture=f"/g/{game.code}/picture.png?c={sent.token}",
        client=client_of(player),
    )


def naming(client, urls):
    replies = {url: client.get(url) for url in urls}
    assert [url for url, reply in replies.items() if reply.status_code != 200] == []
    return [url for url, reply in replies.items() if NAME in reply.text]


@pytest.mark.parametrize("way", [ban, deactivate_by_query])
def test_a_hidden_player_is_nowhere_and_undoing_puts_all_back(scene, way):
    client, theirs = scene.client, scene.belongings + scene.profiles
    summary = f"/api/v1/attempts/{scene.mine.pk}/summary/"
    before = client.get(summary).json()
    way(scene.rival, True)
    assert naming(client, scene.tables) == []
    assert {client.get(url).status_code for url in [*theirs, scene.picture]} == {404}
    assert client.get(summary).json() != before
    assert client.get("/api/v1/clubs/").json()["results"][0]["size"] == 1
    way(scene.rival, False)
    assert naming(client, scene.tables + theirs) == scene.tables + theirs
    assert client.get(scene.picture).status_code == 200
    assert client.get(summary).json() == before


def test_a_name_that_has_to_change_is_nowhere_but_its_times_stay(scene):
    set_must_rename(scene.rival, must=True)
    assert naming(scene.client, scene.tables + scene.belongings) == []
    assert {scene.client.get(url).status_code for url in scene.profiles} == {404}
    first = scene.client.get("/api/v1/leaderboards/easy/").json()["results"][0]
    assert first == {"rank": 1, "username": f"Player {scene.rival.pk}", "elapsed_ms": 70_000}
    assert "/u/Player" not in scene.client.get("/leaderboards/").text


@pytest.mark.parametrize("way", WAYS)
def test_a_finish_in_flight_is_listed_only_once_the_player_is_back(attempt, way):
    # The finish holds the player as its request loaded them, before the change.
    in_flight, key = attempt.player, game_key(attempt.game_id)
    way(Player.objects.get(pk=in_flight.pk), True)
    assert in_flight.is_listed
    game = attempt.game
    batch = NewBatch(0, "last", winning_moves(game.puzzle, game.answer))
    finish(in_flight, attempt.pk, game.answer, batch)
    assert standings(key, None).places == []
    way(Player.objects.get(pk=in_flight.pk), False)
    assert [place.who.name for place in standings(key, None).places] == ["Ada"]


@pytest.mark.django_db(transaction=True)
def test_a_finish_that_races_a_ban_or_a_deactivation_is_not_listed(game):
    for way in [ban, deactivate_by_query] * 3:
        attempt = start(make_player(), game)
        calls = [
            partial(complete, attempt),
            partial(way, Player.objects.get(pk=attempt.player_id), True),
        ]
        at_once(lambda calls=calls: calls.pop()(), count=2)
    assert BestTime.objects.filter(listed=False).count() == 6
    assert standings(game_key(game.pk), None).places == []


def test_undoing_a_ban_does_not_list_a_player_who_is_off_for_another_reason(player, game):
    solve(player)
    ban(player, True)
    deactivate_by_saving(player, True)
    ban(player, False)
    assert standings(game_key(game.pk), None).places == []


def test_a_racer_loses_the_ghost_of_a_banned_sender_and_plays_on(player, game):
    sender = make_player(NAME)
    race, _new = take_up(player, challenge_of(solve(sender)))
    client = client_of(player)
    assert client.get(race.get_absolute_url()).context["ghost"]
    ban(sender, True)
    assert "ghost" not in client.get(race.get_absolute_url()).context
    assert complete(race).counts


def test_a_club_passes_over_a_banned_member(player):
    owner = create_club(player, "Class 3B")
    banned, heir = (join(make_player(name), owner.club.invitation) for name in (NAME, "Bo"))
    ban(banned.player, True)
    assert [one.heir_name for one in successions(player)] == ["Bo"]
    leave(owner)
    assert Membership.objects.get(is_owner=True) == heir


def upgrade():
    migration = MigrationLoader(connection).get_migration(
        "leaderboards", "0002_deactivated_accounts"
    )
    migration.operations[0].code(apps, None)


@pytest.mark.parametrize("mend", [upgrade, lambda: call_command("rebuild_leaderboards")])
def test_an_account_deactivated_by_an_earlier_release_or_in_sql_leaves_too(player, game, mend):
    solve(player)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE accounts_user SET is_active = %s", [False])
    mend()
    assert standings(game_key(game.pk), None).places == []
    deactivate_by_query(player, False)
    assert len(standings(game_key(game.pk), None).places) == 1

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from contests.hosting import end
from tests import factories
from tests.clock import at
from tests.contest_play import begin, finish, lobby, played


def test_members_see_the_coming_and_past_contests_with_their_place(
    client, api_as, url, page, club, player, bob
):
    past = played(player, bob.player, club=club)
    coming, called_off, public = lobby(player, club=club), lobby(player, club=club), lobby(player)
    end(player, called_off)
    listed = api_as(bob.player).get(url + "contests/").json()
    rows = {
        when: [(row["code"], row["players"], row["joined"], row["place"]) for row in listed[when]]
        for when in listed
    }
    assert rows == {"coming": [(coming.code, 1, False, None)], "past": [(past.code, 2, True, 2)]}
    text = client.get(page).text
    assert [one.code in text for one in (past, coming, called_off, public)] == [1, 1, 0, 0]
    assert api_as(factories.make_player()).get(url + "contests/").status_code == 404


def test_only_the_owner_is_offered_a_new_contest(client, page, club, bob):
    assert f'?club={club.code}">Host a contest' in " ".join(client.get(page).text.split())
    client.force_login(bob.player.user)
    assert "Host a contest" not in client.get(page).text


def test_a_contest_whose_time_ran_out_unwatched_is_listed_as_past(api, url, club, player, bob):
    contest = begin(lobby(player, bob.player, club=club))
    finish(contest, player)
    with at(timezone.now() + timedelta(hours=1)):
        listed = api.get(url + "contests/").json()
    assert (listed["coming"], [row["place"] for row in listed["past"]]) == ([], [1])


def test_more_contests_take_no_more_queries(client, page, club, player):
    counts = []
    for _round in range(2):
        played(player, club=club)
        lobby(player, club=club)
        with CaptureQueriesContext(connection) as queries:
            client.get(page)
        counts.append(len(queries))
    assert counts[0] == counts[1]

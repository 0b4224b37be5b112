"""A guest's nickname in a contest is reported, hidden and given back."""

import pytest

from contests.joining import join
from contests.making import rematch
from contests.models import Entrant
from curation.models import Complaint, HiddenNickname, Report
from services.deletion import delete_player
from tests import factories
from tests.contest_play import lobby, played
from tests.curation.admin_pages import HISTORY, QUEUE, SETTLED, button, report, shown


@pytest.fixture
def guest(db):
    return factories.make_guest()


@pytest.fixture
def contest(api, player, guest):
    contest = played((guest, "Rude"), player)
    assert report(api, contest=contest.code).status_code == 204
    return contest


def names(api, contest):
    return [row["name"] for row in api.get(f"/api/v1/contests/{contest.code}/").json()["standings"]]


def test_a_contest_lists_the_others_names_and_nicknames(client, api, player, guest):
    contest = lobby(player, (guest, "Rude"), factories.make_player("Bob"))
    assert shown(api, contest=contest.code) == [("nickname", "Rude", None), ("name", "Bob", None)]
    client.force_login(player.user)
    assert "Rude" in client.get(f"/report/?contest={contest.code}").text


def test_a_curator_hides_a_nickname_in_its_rematch_too_and_gives_it_back(
    api, curator_client, player, contest
):
    again = rematch(player, contest)
    hide = button(curator_client, QUEUE, "hide-nickname")
    assert "The nickname is hidden." in hide()
    assert "hidden already" in hide()
    assert "Rude" not in names(api, contest) + names(api, again)
    assert Report.objects.get().outcome == Report.Outcome.HIDDEN
    button(curator_client, SETTLED, "restore-nickname")()
    assert (names(api, contest) + names(api, again)).count("Rude") == 2
    history = curator_client.get(HISTORY).text
    assert ("Gave the nickname back." in history, history.count("A nickname in a")) == (True, 2)


def test_a_nickname_that_another_has_taken_is_not_given_back(curator_client, player, contest):
    again = rematch(player, contest)
    button(curator_client, QUEUE, "hide-nickname")()
    join(factories.make_guest(), again, "rude")
    assert "has taken that nickname" in button(curator_client, SETTLED, "restore-nickname")()


def test_a_report_of_a_nickname_is_dismissed_and_reopened(curator_client, contest):
    button(curator_client, QUEUE, "dismiss")()
    assert not Report.objects.waiting().exists()
    button(curator_client, SETTLED, "reopen")()
    assert Report.objects.waiting().get().entrant.nickname == "Rude"


def test_deleting_the_guest_leaves_no_copy_of_the_nickname(curator_client, guest, contest):
    button(curator_client, QUEUE, "hide-nickname")()
    delete_player(guest)
    assert (Complaint.objects.count(), HiddenNickname.objects.count()) == (0, 0)
    assert "Rude" not in curator_client.get(HISTORY).text
    assert Entrant.objects.count() == 2

"""A club's contest, when one of its players is no longer a member."""

import pytest

from clubs import managing, membership
from contests.joining import enter, join
from contests.polling import describe
from contests.refusals import MembersOnly
from services.deletion import delete_player
from solves.models import Attempt
from tests import factories
from tests.contest_play import begin, finish, lobby, played


@pytest.fixture
def owner(player):
    return membership.create_club(player, "Year 5")


@pytest.fixture
def pupil(owner):
    return membership.join(factories.make_player("Pip"), owner.club.invitation)


def names(contest):
    return [row["name"] for row in describe(contest, contest.host)["standings"]]


@pytest.mark.parametrize("stage", ["lobby", "playing", "solved"])
def test_a_removed_member_is_out_of_it(owner, pupil, stage, django_capture_on_commit_callbacks):
    contest = begin(lobby(owner.player, pupil.player, club=owner.club))
    if stage == "playing":
        enter(pupil.player, contest.code)
    elif stage == "solved":
        finish(contest, pupil.player)
    with django_capture_on_commit_callbacks(execute=True):
        membership.remove_member(owner, pupil.pk)
    assert names(contest) == ["Ada"]
    assert not Attempt.objects.open().exists()
    with pytest.raises(MembersOnly):
        enter(pupil.player, contest.code)


def test_someone_who_is_back_in_the_club_can_join_again(owner, pupil):
    contest = lobby(owner.player, pupil.player, club=owner.club)
    membership.leave(pupil)
    assert names(contest) == ["Ada"]
    membership.join(pupil.player, owner.club.invitation)
    join(pupil.player, contest)
    assert names(contest) == ["Ada", "Pip"]


def test_a_past_contest_keeps_a_removed_member(owner, pupil):
    contest = played(owner.player, pupil.player, club=owner.club)
    membership.remove_member(owner, pupil.pk)
    assert names(contest) == ["Ada", "Pip"]


def test_deleting_an_account_or_the_whole_club_takes_nobodys_place(owner, pupil):
    contest = begin(lobby(owner.player, pupil.player, club=owner.club))
    finish(contest, pupil.player)
    delete_player(pupil.player)
    managing.delete_club(owner)
    assert names(contest) == ["Deleted player", "Ada"]

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import ValidationError
from django.urls import reverse

from accounts.models import Player, RefusedWord, User
from accounts.names import STAND_IN_NAME
from accounts.signals import renamed
from clubs.membership import create_club
from clubs.models import Club
from curation import moderation
from curation.models import Report
from curation.reports import ReportTarget, file_report
from curation.sanctions import review_solve
from solves.models import ModerationStatus
from tests import factories
from tests.curation.admin_pages import FIND, HISTORY, QUEUE, SETTLED, button


@pytest.fixture
def rude(player):
    rude = factories.make_player("Rude", email="rude@example.com")
    file_report(
        player, ReportTarget(Report.Kind.NAME, rude.pk, "Rude"), "<script>alert(1)</script>"
    )
    return rude


@pytest.mark.parametrize(
    ("do", "undo", "field", "entries"),
    [
        ("ban", "unban", "banned", ("Banned.", "Lifted the ban.")),
        ("require-name", "keep-name", "must_rename", ("Required a new name.", "keep their name.")),
    ],
)
def test_acting_settles_the_report_and_can_be_undone(
    curator_client, rude, do, undo, field, entries
):
    first, second = button(curator_client, QUEUE, do), button(curator_client, QUEUE, do)
    first()
    assert getattr(Player.objects.get(pk=rude.pk), field)
    assert not Report.objects.waiting().exists()
    assert "Nothing was changed" in second()
    button(curator_client, FIND, undo)()
    assert not getattr(Player.objects.get(pk=rude.pk), field)
    history = curator_client.get(HISTORY).text
    assert [history.count(entry) for entry in entries] == [1, 1]


def test_a_dismissal_notices_a_new_complaint_and_can_be_undone(curator_client, rude):
    stale = button(curator_client, QUEUE, "dismiss")
    file_report(factories.make_player(), ReportTarget(Report.Kind.NAME, rude.pk, "Rude"))
    assert "has changed since" in stale()
    button(curator_client, QUEUE, "dismiss")()
    assert not Report.objects.waiting().exists()
    button(curator_client, SETTLED, "reopen")()
    assert Report.objects.waiting().get().complaints.count() == 2


def test_a_new_name_settles_the_report_and_is_not_judged_from_an_old_page(curator_client, rude):
    stale = button(curator_client, QUEUE, "require-name")
    rude.user.username = "Polite"
    rude.user.save()
    renamed.send(Player, player=rude)
    assert "has changed since" in stale()
    assert Report.objects.get().outcome == "renamed"


def test_a_club_is_found_renamed_and_given_its_name_back(curator_client, player):
    club = create_club(player, "100% <b>rude</b>").club
    file_report(factories.make_player(), ReportTarget(Report.Kind.CLUB, club.pk, club.name))
    rename = button(curator_client, f"{FIND}?q=RUDE", "rename-club")
    assert "at most 50 characters" in rename(name="x" * 51)
    rename(name="Polite")
    assert "has changed since" in rename(name="Other")
    assert Club.objects.get().name == "Polite"
    assert not Report.objects.waiting().exists()
    assert "<b>" not in curator_client.get(SETTLED).text
    assert "“100% &lt;b&gt;rude&lt;/b&gt;” to “Polite”" in curator_client.get(HISTORY).text
    button(curator_client, FIND, "restore-club")()
    assert Club.objects.get().name == club.name


def test_a_reported_time_links_to_its_solve_and_waits_until_that_is_rejected(
    curator_client, player, game
):
    solve = factories.solve(factories.make_player("Quick"))
    file_report(player, ReportTarget(Report.Kind.TIME, solve.pk, "Quick"))
    assert f"/admin/solves/attempt/{solve.pk}/change/" in curator_client.get(QUEUE).text
    review_solve(solve, ModerationStatus.REJECTED)
    assert not Report.objects.waiting().exists()
    assert "The time was rejected" in curator_client.get(SETTLED).text


def test_staff_guests_and_the_stand_in_cannot_be_banned_or_renamed(curator, player):
    gone = factories.make_player(is_staff=True)
    moderation.ban(gone.user, player, banned=True)
    gone.user.delete()
    stand_in = User.objects.get(username=STAND_IN_NAME).player
    root = factories.make_player(is_superuser=True)
    for protected in (curator, root, stand_in, factories.make_guest()):
        assert moderation.ban(curator.user, protected, banned=True)
        assert moderation.require_new_name(curator.user, protected, must=True)
    assert Player.objects.get(banned=True) == player
    assert not Player.objects.filter(must_rename=True).exists()


def test_a_verb_goes_by_the_row_as_it_is_now(curator, player):
    Player.objects.filter(pk=player.pk).update(banned=True)
    assert "is banned already" in moderation.ban(curator.user, player, banned=True)
    User.objects.filter(player=player).delete()
    assert moderation.ban(curator.user, player, banned=False) == moderation.GONE


def test_the_pages_show_no_email_and_a_reports_text_stays_text(curator_client, rude):
    queue = curator_client.get(QUEUE).text
    assert "&lt;script&gt;alert(1)" in queue
    assert "example.com" not in queue + curator_client.get(FIND, {"q": "rude"}).text
    for query in ("example.com", "%", "x" * 60_000):
        assert "No player or club" in curator_client.get(FIND, {"q": query}).text


def test_moderation_needs_its_right(curator_client, rude):
    right = Permission.objects.get(codename="moderate")
    Group.objects.get(name="Curators").permissions.remove(right)
    assert {curator_client.get(url).status_code for url in (QUEUE, SETTLED, FIND, HISTORY)} == {403}
    assert curator_client.post(f"{QUEUE}do/ban/{rude.pk}/").status_code == 403


def test_whoever_is_off_the_leaderboards_is_listed_with_the_button_that_undoes_it(
    curator_client, rude
):
    curator_client.post(f"/admin/solves/attempt/{factories.solve(rude).pk}/do/unlist/")
    for page in (QUEUE, FIND):
        assert "Off leaderboards" in curator_client.get(page).text
    button(curator_client, FIND, "relist")()
    assert Player.objects.get(pk=rude.pk).is_listed
    button(curator_client, f"{FIND}?q=rude", "unlist")()
    assert curator_client.get(HISTORY).text.count("Took the player off") == 2


def test_a_player_who_was_taken_off_the_leaderboards_is_not_offered_to_leave(client, player):
    Player.objects.filter(pk=player.pk).update(off_leaderboards=True)
    client.force_login(player.user)
    page = client.get(reverse("account_settings")).text
    assert ("has taken you off" in page, "Leave the leaderboards" in page) == (True, False)


def test_a_refused_word_is_listed_once_in_any_case(db):
    word = RefusedWord.objects.create(word="demo")
    word.full_clean()
    with pytest.raises(ValidationError, match="already"):
        RefusedWord(word="DEMO").full_clean()

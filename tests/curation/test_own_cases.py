import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission

from accounts.models import Player
from clubs.membership import create_club
from core.stale_forms import Snapshot
from curation.models import Report
from curation.reports import ReportTarget, file_report
from solves.models import Attempt
from tests.contest_play import lobby
from tests.factories import make_player, solve

SOLVES, REPORTS = "/admin/solves/attempt/", "/admin/curation/report/"
REFUSED = "this is about you, so another curator has to decide"


def make_curator(**fields):
    colleague = make_player(**fields)
    colleague.user.groups.add(Group.objects.get(name="Curators"))
    return colleague


@pytest.fixture
def own(curator, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    return solve(curator, seconds=2)


def press(client, solved, button):
    return client.post(f"{SOLVES}{solved.pk}/do/{button}/", follow=True).text


def test_no_button_decides_ones_own_solve(curator_client, own):
    make_curator()
    Player.objects.update(off_leaderboards=True)
    for button in ("approve", "reject", "undo", "trust", "distrust", "relist"):
        assert REFUSED in press(curator_client, own, button)
    assert (Attempt.objects.get().review, LogEntry.objects.exists()) == ("held", False)
    assert "This is about you" in curator_client.get(f"{SOLVES}{own.pk}/change/").text


def test_a_bulk_action_leaves_ones_own_solve_out(curator_client, own, player, admin_user):
    other = solve(player, seconds=2)
    everything = {"action": "approve", "select_across": "1", "_selected_action": other.pk}
    assert REFUSED in curator_client.post(SOLVES, everything, follow=True).text
    assert dict(Attempt.objects.values_list("pk", "review")) == {
        own.pk: "held",
        other.pk: "approved",
    }


def test_no_button_settles_a_report_about_oneself(curator_client, curator, own):
    make_curator()
    club, entrant = create_club(curator, "Rude").club, lobby(curator).entrants.get()
    entrant.nickname = "Rude"
    entrant.save()
    subjects = {"name": {"player": curator}, "time": {"solve": own}}
    subjects |= {"club": {"club": club}, "nickname": {"entrant": entrant}}
    reports = [Report.objects.create(kind=kind, **one) for kind, one in subjects.items()]
    presses = [("dismiss", one) for one in reports]
    for button, row in [*presses, ("rename-club", club), ("hide-nickname", entrant)]:
        fields = {"shown": Snapshot.of([row]).token, "name": "Polite"}
        page = curator_client.post(f"{REPORTS}do/{button}/{row.pk}/", fields, follow=True)
        assert REFUSED in page.text
    assert page.text.count("This is about you") == Report.objects.waiting().count() == 4


def test_the_only_one_who_could_decide_may(curator_client, curator, own):
    make_curator(is_active=False)
    make_player(is_staff=True).user.user_permissions.add(
        Permission.objects.get(codename="view_attempt")
    )
    report = Report.objects.create(kind="name", player=curator)
    curator_client.post(f"{REPORTS}do/dismiss/{report.pk}/", {"shown": Snapshot.of([report]).token})
    press(curator_client, own, "approve")
    assert (Attempt.objects.get().review, Report.objects.get().outcome) == ("approved", "dismissed")


def test_a_curator_does_not_learn_who_reported_them(curator_client, own, admin_user):
    file_report(make_player("Rita"), ReportTarget(Report.Kind.TIME, own.pk, "Cora"))
    for page in (REPORTS, f"{SOLVES}{own.pk}/change/"):
        assert "Rita" not in curator_client.get(page).text

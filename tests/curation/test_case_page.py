import json
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from accounts.models import Player
from curation.history import entry_text
from curation.models import Report
from curation.reports import ReportTarget, file_report
from ratings.fair_play import evidence_of
from ratings.models import Outlier
from solves.models import Attempt, Seen
from tests.factories import PASSWORD, make_guest, make_player, solve

QUEUE = "/admin/solves/attempt/"


@pytest.fixture
def held(player, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    return solve(player, seconds=2, level="hard")


def url_of(case):
    return f"{QUEUE}{case.pk}/change/"


def press(client, case, button, page=None):
    """As from that page, or else from the case's page as it is now."""
    page = page or client.get(url_of(case))
    fields = {"shown": page.context["shown"], "from_case": "yes"}
    return client.post(f"{QUEUE}{case.pk}/do/{button}/", fields, follow=True)


def state_of(case):
    fields = ("review", "player__trusted", "player__banned")
    return Attempt.objects.values_list(*fields).get(pk=case.pk)


def history():
    return list(map(entry_text, LogEntry.objects.order_by("pk")))


def test_the_time_stands_against_the_expected_one_and_the_players_own(curator_client, player):
    for seconds in (300, 400, 900):
        solve(player, seconds)
    quick = solve(player, 100)
    page = curator_client.get(url_of(quick))
    times = [bar.ms for bar in page.context["case"].bars]
    assert times == [100_000, evidence_of(quick).expected_ms, 400_000, 300_000]
    assert all(time in page.text for time in ("1:40", "6:40", "15:00"))


def test_the_digits_come_only_after_a_post_which_marks_the_game_seen(curator_client, curator, held):
    page = curator_client.get(url_of(held)).text
    assert (held.game.puzzle in page, "sudoku-board" in page) == (False, False)
    for url in (f"{QUEUE}{held.pk}/do/replay/", f"{url_of(held)}?replay=yes"):
        assert "sudoku-board" not in curator_client.get(url, follow=True).text
    assert not Seen.objects.filter(player=curator).exists()
    page = press(curator_client, held, "replay").text
    log = json.loads(re.search(r'<script id="log"[^>]*>(.*?)</script>', page)[1])
    assert [tuple(leap) for leap in log["leaps"]] == evidence_of(held).leaps != []
    assert Seen.objects.get(player=curator).with_answer


@pytest.mark.parametrize(
    ("button", "state", "undoing"),
    [
        ("approve", ("approved", False, False), ["undo"]),
        ("reject", ("rejected", False, False), ["undo"]),
        ("trust", ("approved", True, False), ["distrust", "undo"]),
        ("ban", ("held", False, True), ["unban"]),
    ],
)
def test_a_decision_leads_on_is_in_the_history_and_can_be_undone(
    curator_client, held, button, state, undoing
):
    other = solve(make_player("Bo"), seconds=2)
    page = press(curator_client, held, button)
    assert (page.context["solve"], page.context["waiting"]) == (other, 1)
    assert f'<a href="{url_of(held)}">Back to that case</a>' in page.text
    assert state_of(held) == state
    for back in undoing:
        assert f"/do/{back}/" in curator_client.get(url_of(held)).text
        page = press(curator_client, held, back)
        assert page.context["solve"] == held
    assert state_of(held) == ("held", False, False)
    assert len(page.context["case"].history) == len(history()) == 2 * len(undoing)


def test_the_last_case_leads_to_the_list(curator_client, held):
    assert press(curator_client, held, "reject").redirect_chain == [(QUEUE, 302)]


@pytest.mark.parametrize("button", ["approve", "reject", "trust", "ban"])
def test_a_stale_page_changes_nothing_and_stays_on_the_case(
    curator_client, admin_client, held, button
):
    earlier = curator_client.get(url_of(held))
    press(admin_client, held, "reject")
    page = press(curator_client, held, button, earlier)
    assert ("Nothing was changed" in page.text, page.context["solve"]) == (True, held)
    assert (state_of(held), history()) == (("rejected", False, False), ["Rejected."])


@pytest.mark.parametrize("button", ["trust", "ban"])
def test_a_ban_made_meanwhile_stands(curator_client, admin_client, held, button):
    earlier = curator_client.get(url_of(held))
    press(admin_client, held, "ban")
    assert "Ada is banned" in press(curator_client, held, button, earlier).text
    assert (state_of(held), len(history())) == (("held", False, True), 1)


def test_the_third_approval_says_that_it_trusts(curator_client, player, held):
    cases = [held, solve(player, 2), solve(player, 2)]
    pages = [press(curator_client, case, "approve").text for case in cases]
    assert ["Ada is now trusted" in page for page in pages] == [False, False, True]
    assert history()[-1].startswith("Trusted the player")
    assert "Ada is still trusted" in press(curator_client, held, "undo").text


def test_a_ban_needs_its_own_right(curator, curator_client, held):
    curator.user.groups.get().permissions.remove(Permission.objects.get(codename="moderate"))
    assert "/do/ban/" not in curator_client.get(url_of(held)).text
    assert press(curator_client, held, "ban").status_code == 403


@pytest.mark.parametrize("make", [make_guest, lambda: make_player(is_staff=True)])
def test_guests_and_staff_are_not_banned(curator_client, make):
    case = solve(make())
    assert "/do/ban/" not in curator_client.get(url_of(case)).text
    assert "Nothing was changed" in press(curator_client, case, "ban").text
    assert not Player.objects.filter(banned=True).exists()


def test_someone_who_may_only_look_gets_no_buttons(client, held):
    user = make_player(is_staff=True).user
    client.force_login(user)
    assert client.get(url_of(held)).status_code == 403
    user.user_permissions.add(Permission.objects.get(codename="view_attempt"))
    page = client.get(url_of(held))
    assert (page.status_code, "/do/" in page.text) == (200, False)


def test_a_name_stays_text_in_the_link_back(curator_client, db):
    page = press(curator_client, solve(make_player("<i>Bo")), "approve").text
    assert ("&lt;i&gt;Bo" in page, "<i>" in page) == (True, False)


def test_the_queue_lists_an_older_solve_with_its_reason(curator_client, player):
    older = solve(player, 40)
    Outlier.objects.create(solve=older, expected_ms=372_000, reason="order")
    for url in (QUEUE, f"{QUEUE}?queue=older"):
        page = curator_client.get(url).text
        assert "Not held. Fast, and the order" in page
        assert f'href="{url_of(older)}"' in page
    assert "Ada" not in curator_client.get(f"{QUEUE}?queue=fast").text
    assert "counts unless you reject it" in curator_client.get(url_of(older)).text


def test_approving_a_time_settles_its_report(curator_client, held):
    Report.objects.create(kind="time", solve=held)
    press(curator_client, held, "approve")
    assert Report.objects.get().outcome == "dismissed"


def test_a_button_pressed_after_the_session_ended_leads_back_to_the_case(client, curator, held):
    log_in = client.post(f"{QUEUE}{held.pk}/do/reject/", follow=True)
    fields = {"login": "Cora", "password": PASSWORD}
    page = client.post(log_in.redirect_chain[-1][0], fields, follow=True)
    assert (page.context["solve"], "press the button once more" in page.text) == (held, True)
    assert state_of(held) == ("held", False, False)


@pytest.mark.parametrize(
    ("button", "page"),
    [
        ("do/ban/1/", "/admin/curation/report/"),
        ("1/accept/", "/admin/ratings/gameestimate/"),
        ("1/dismiss/", "/admin/ratings/gameestimate/"),
        ("moves/", "/admin/games/variantlevel/"),
    ],
)
def test_every_other_buttons_address_leads_to_its_page(curator_client, button, page):
    assert curator_client.get(page + button).url == page


def test_a_case_from_reports_shows_the_report_and_leads_back(curator_client, player, held):
    reports = "/admin/curation/report/"
    _unrelated, reporter = solve(player, 2), make_player("Bo")
    file_report(reporter, ReportTarget(Report.Kind.TIME, held.pk, "Ada"), "<b>Too</b> quick")
    link = re.search(rf'href="({url_of(held)}[^"]*)"', curator_client.get(reports).text)[1]
    page = curator_client.get(link)
    for button in ("replay", "reject"):
        assert "&lt;b&gt;Too&lt;/b&gt; quick" in page.text
        action = re.search(rf'action="([^"]*/do/{button}/[^"]*)"', page.text)[1]
        fields = {"shown": page.context["shown"], "from_case": "yes"}
        page = curator_client.post(action, fields, follow=True)
    assert (page.redirect_chain, state_of(held)[0]) == ([(reports, 302)], "rejected")


def test_a_case_that_is_in_no_queue_leads_to_no_other(curator_client, held):
    ordinary = solve(make_player("Bo"), 300)
    assert press(curator_client, ordinary, "reject").context["solve"] == ordinary


def test_a_report_is_shown_only_to_those_who_may_moderate(curator, curator_client, held):
    file_report(make_player("Reporter"), ReportTarget(Report.Kind.TIME, held.pk, "Ada"))
    curator.user.groups.get().permissions.remove(Permission.objects.get(codename="moderate"))
    assert "Reporter" not in curator_client.get(url_of(held)).text


def test_the_case_takes_its_player_off_the_leaderboards_and_puts_them_back(curator_client, held):
    for button, other in (("unlist", "relist"), ("relist", "unlist")):
        page = press(curator_client, held, button)
        assert f"/do/{other}/" in page.text
        assert ("Off leaderboards" in page.text) == (button == "unlist")


def test_only_its_player_reads_that_a_time_is_held(client, player, held):
    assert held.unranked_message not in client.get("/u/Ada/").text
    client.force_login(player.user)
    assert held.unranked_message in client.get("/u/Ada/").text


def test_a_guest_cannot_be_taken_off_the_leaderboards(curator_client):
    assert (
        "a guest is on no leaderboard" in press(curator_client, solve(make_guest()), "unlist").text
    )

"""A class's contest: its teachers run it, and nobody outside the class sees it."""

import pytest

from clubs import membership
from contests import hosting, joining, making
from contests.models import Contest
from contests.polling import describe
from tests import factories
from tests.classroom import Classroom
from tests.contests.rooms import Clock
from tests.reading import client_of, read

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def room(clock):
    return Classroom("Ada", "Ben")


@pytest.fixture
def ada(room):
    return room.pupils["Ada"].player


@pytest.fixture
def second_teacher(room):
    return membership.join(factories.make_player(), room.club.invitation)


@pytest.fixture
def contest(room):
    made = making.make(room.teacher.player, "easy", "4x4", club=room.club, watch=True)
    for pupil in room.pupils.values():
        joining.join(pupil.player, made)
    return made


def begin(contest, clock):
    hosting.start(contest.host, contest)
    clock.wait(5)


def test_either_teacher_makes_one_and_only_watches(room, second_teacher):
    teacher = second_teacher.player
    form = read(teacher, f"/contests/new/?club={room.club.code}")
    (box,) = (one for one in form.all("input") if one.attributes.get("name") == "watch")
    assert "checked" in box.attributes
    asked = {"club": room.club.code, "level": "easy", "variant": "4x4"}
    for more, watches in [({}, True), ({"watch": False}, False)]:
        reply = client_of(teacher).post("/api/v1/contests/", asked | more, "application/json")
        assert reply.json()["watching"] is watches


def test_a_pupil_joins_from_home_and_is_offered_no_sharing(room, ada):
    contest = making.make(room.teacher.player, "easy", "4x4", club=room.club, watch=True)
    url = contest.get_absolute_url()
    client_of(ada).post(url, read(ada, "/").form_data("Join the contest"))
    assert read(ada, "/").links("Go to the contest") == [url]
    assert [row["name"] for row in describe(contest, ada)["standings"]] == ["Ada"]
    for words in ("Scan to join", "Rematch", "Host a contest", "Report", "big screen"):
        assert words in read(room.teacher.player, url).text
        assert words not in read(ada, url).text


def test_a_teacher_who_played_and_left_sees_it_no_more(room, contest, second_teacher, clock):
    teacher = second_teacher.player
    joining.join(teacher, contest)
    begin(contest, clock)
    factories.complete(joining.enter(teacher, contest.code)[0])
    hosting.end(room.teacher.player, contest)
    page, browser = contest.get_absolute_url(), client_of(teacher)
    urls = [page, f"/api/v1/contests/{contest.code}/", f"{page}picture.png"]
    assert [browser.get(url).status_code for url in urls] == [200] * 3
    assert page in read(teacher, "/contests/").links()
    second_teacher.delete()
    assert [browser.get(url).status_code for url in urls] == [403] * 3
    assert page not in read(teacher, "/contests/").links()


@pytest.mark.parametrize("is_ended", [True, False])
def test_a_pupil_whose_time_ran_out_has_not_given_up(room, contest, ada, clock, is_ended):
    begin(contest, clock)
    joining.enter(ada, contest.code)
    if is_ended:
        hosting.end(room.teacher.player, contest)
    else:
        clock.wait(2 * 3600)
    teacher = client_of(room.teacher.player)
    assert teacher.get(f"{room.api}live/").json()["pupils"][0]["doing"] == "out_of_time"
    assert b"Out of time" in teacher.get(f"{room.url}progress.csv").getvalue()


def test_a_pupil_has_no_other_contest(ada):
    other = Classroom("Cy")
    browser = client_of(ada)
    for club, status in [(None, 404), (other.club, 403)]:
        code = making.make(other.teacher.player, "easy", "4x4", club=club).code
        api = f"/api/v1/contests/{code}/"
        replies = [
            browser.get(f"/c/{code}/"),
            browser.get(api),
            browser.post(f"/c/{code}/", {"do": "join"}),
            browser.post(f"{api}join/", {}, "application/json"),
        ]
        assert [reply.status_code for reply in replies] == [status] * 4


@pytest.mark.parametrize("teacher_leaves", [False, True])
def test_a_pupil_never_takes_charge(room, contest, ada, clock, teacher_leaves):
    if teacher_leaves:
        joining.leave(room.teacher.player, contest)
    clock.wait(120)
    news = describe(contest, ada)
    assert (news["is_host"], news["can_start"]) == (False, False)
    for action in ("start", "end", "remove", "watch"):
        asked = {"do": action, "entrant": news["standings"][1]["id"]}
        assert client_of(ada).post(contest.get_absolute_url(), asked).status_code == 403


def test_a_pupil_neither_ends_it_nor_asks_for_a_rematch(room, contest, ada, clock):
    begin(contest, clock)
    factories.complete(joining.enter(ada, contest.code)[0])
    joining.enter(room.pupils["Ben"].player, contest.code)
    clock.wait(400)
    url, browser = contest.get_absolute_url(), client_of(ada)
    assert not describe(contest, ada)["can_end"]
    assert browser.post(url, {"do": "end"}).status_code == 403
    hosting.end(room.teacher.player, contest)
    assert browser.post(url, {"do": "rematch"}).status_code == 403
    assert Contest.objects.count() == 1


def test_a_pupils_solve_can_be_neither_reviewed_nor_reported(room, contest, ada, clock):
    teacher = room.teacher.player
    joining.join(teacher, contest)
    begin(contest, clock)
    solve = factories.complete(joining.enter(ada, contest.code)[0], 77)
    factories.complete(joining.enter(teacher, contest.code)[0], 99)
    hosting.end(teacher, contest)
    assert client_of(teacher).get(f"/review/{solve.pk}/").status_code == 404
    page = read(teacher, contest.get_absolute_url())
    assert f"/review/{solve.pk}/" not in page.links()
    report = read(teacher, page.links("Report a name or a time")[0]).text
    assert "1:17" in page.text
    assert not any(words in report for words in ("Ada", ada.user.username, "1:17"))

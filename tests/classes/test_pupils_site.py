"""What a pupil's pages hold, and what they leave out."""

import re
from datetime import date

import pytest

from clubs.models import Club
from solves.models import Challenge
from solves.play.finish import give_up
from tests import factories
from tests.classroom import Classroom
from tests.reading import client_of, read

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    return Classroom("Ada", "Ben")


@pytest.fixture
def ada(room):
    return room.pupils["Ada"].player


def test_work_leads_to_its_next_game_and_is_then_folded_away(room, ada):
    first, second = room.set_work(due=date(2031, 3, 4)).collection.games()
    home = read(ada, "/")
    assert home.text.startswith("Ada Not you? Your work Warm-up 0 of 2 solved · Finish by March 4")
    assert home.form_data("Start puzzle 1") == {"game": first.code}

    attempt = factories.start(ada, first)
    assert read(ada, "/").links("Keep playing") == [f"/play/{attempt.pk}/"]
    factories.complete(attempt, 75)
    result = read(ada, f"/result/{attempt.pk}/")
    assert result.text.startswith("Solved 1:15 Warm-up · 1 of 2 solved")
    assert result.form_data("Start puzzle 2") == {"game": second.code}
    assert not Challenge.objects.exists()

    factories.solve(ada, game=second)
    (folded,) = read(ada, "/").all("details")
    assert folded.text == "Finished work Warm-up 2 of 2 solved"


def test_the_classs_times_are_offered_only_if_the_teacher_says_so(room, ada):
    assert room.url not in read(ada, "/").links()
    Club.objects.update(times_shown=True)
    assert room.url in read(ada, "/").links()


def test_a_pupil_whose_class_has_just_gone_still_has_pages(room, ada):
    solve = factories.solve(ada, variant="4x4")
    room.club.delete()
    assert "You have no work yet" in read(ada, "/").text
    assert "Solved" in read(ada, f"/result/{solve.pk}/").text


def test_no_page_shows_the_accounts_name_ranks_or_a_link_that_bounces(room, ada):
    first, second = room.set_work().collection.games()
    give_up(ada, factories.start(ada, second).pk)
    factories.solve(ada, game=second)
    solve = factories.solve(ada, game=first).pk
    # Another player's header is in the cache first.
    assert "/leaderboards/" in client_of(room.teacher.player).get("/").text
    browser, links = room.pupils["Ada"].browser(), set()
    pages = ["/", "/me/", "/daily/", "/settings/", "/how-to-play/", "/variants/4x4/", "/learn/"]
    pages += [
        f"/g/{first.code}/",
        *(f"/{page}/{solve}/" for page in ("result", "replay", "review")),
    ]
    for url in pages:
        reply = browser.get(url)
        assert reply.status_code == 200, url
        assert "no-store" in reply["Cache-Control"], url
        assert "<bdi>Ada</bdi>" in reply.text, url
        assert ada.user.username not in reply.text, url
        # The settings are one fragment for everyone, of which a style hides a part.
        if url != "/settings/":
            assert not re.search("(?i)rank|leaderboard|rating|report", read(ada, url).text), url
        links |= set(re.findall(r'<a [^>]*href="(/[^"?#]*)', reply.text))
    for link in links - set(pages):
        if not re.fullmatch(r"/learn/.+", link):
            assert browser.get(link).get("Location") != "/", link
    assert "/leaderboards/" in client_of(room.teacher.player).get("/").text


def test_an_attempt_says_whether_it_is_a_pupils_and_stays_ranked(room, ada):
    for player in (ada, room.teacher.player):
        attempt = factories.start(player, variant="4x4")
        state = client_of(player).get(f"/api/v1/attempts/{attempt.pk}/").json()
        assert (state["pupil"], state["ranked"]) == (player == ada, True)

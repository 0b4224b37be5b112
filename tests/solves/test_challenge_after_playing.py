"""A challenge that reaches someone who has played its game already."""

import pytest

from solves.challenges import challenge_of, take_up
from solves.models import Attempt, Race
from solves.play.finish import give_up
from solves.play.start import mark_seen
from tests.factories import complete, make_player, solve, start
from tests.reading import client_of, read


@pytest.fixture
def challenge(player, game):
    return challenge_of(solve(player, 252, game))


@pytest.fixture
def bob(db):
    return make_player("Bob")


@pytest.fixture
def results(client, challenge):
    def listed():
        rows = client.get(f"/api/v1/challenges/{challenge.token}/").json()["results"]
        return [(row["username"], row["elapsed_ms"]) for row in rows]

    return listed


def test_both_pages_agree_before_and_after_the_result_is_entered(player, bob, challenge, results):
    solve(bob, 200, challenge.attempt.game)
    link = challenge.get_absolute_url()
    page = read(bob, link)
    assert "You won" not in page.text
    assert (
        "Bob" not in read(player, challenge.attempt.get_absolute_url()).text.split("Everyone’s")[0]
    )
    assert results() == []

    for _tap in range(2):
        reply = client_of(bob).post("/start/", page.form_data("Enter my result"), follow=True)
        assert "You won by 0:52." in reply.text
    page = read(bob, link)
    assert "You won by 0:52." in page.text
    assert "Nobody yet" not in page.text
    assert page.form_data("Enter my result") is None
    for url in (link, challenge.attempt.get_absolute_url()):
        assert "You lost by 0:52." in read(player, url).text
    assert results() == [("Bob", 200_000)]


def test_a_program_enters_its_result_once_it_has_one(api_as, bob, challenge, game):
    api, url = api_as(bob), f"/api/v1/challenges/{challenge.token}/"
    attempt = start(bob, game)
    assert api.post(url).json()["code"] == "no_result"
    complete(attempt, 200)
    entered = api.post(url).json()
    assert [row["attempt"] for row in entered["results"]] == [attempt.pk]
    assert entered == api.get(f"/api/v1/attempts/{attempt.pk}/race/").json()


@pytest.mark.parametrize(
    ("seconds", "his", "hers"),
    [(300, "You lost by 0:48.", "You won by 0:48."), (None, *["Only one of you solved it."] * 2)],
)
def test_the_first_go_stands_when_a_second_go_races(
    player, bob, challenge, game, results, seconds, his, hers
):
    first = start(bob, game)
    complete(first, seconds) if seconds else give_up(bob, first.pk)
    again = complete(take_up(bob, challenge)[0], 20)
    for url in (again.get_absolute_url(), challenge.get_absolute_url()):
        assert his in read(bob, url).text
    assert hers in read(player, challenge.attempt.get_absolute_url()).text
    assert results() == [("Bob", seconds and seconds * 1000)]


def test_a_result_from_another_challenge_is_listed_once_this_one_is_started(
    api_as, bob, challenge, game, results
):
    other = challenge_of(solve(make_player(), 100, game))
    first = complete(take_up(bob, other)[0], 200)
    page = read(bob, challenge.get_absolute_url())
    assert "Your result is in another challenge." in page.text
    assert "You won" not in page.text
    reply = api_as(bob).post(f"/api/v1/challenges/{challenge.token}/")
    assert (reply.json()["code"], results()) == ("in_another_challenge", [])
    complete(take_up(bob, challenge)[0], 20)
    assert "You won by 0:52." in read(bob, challenge.get_absolute_url()).text
    assert results() == [("Bob", 200_000)]
    assert Race.objects.get(attempt=first).challenge == other


def test_a_challenge_sent_back_shows_one_duel(player, bob, challenge):
    sent_back = challenge_of(complete(take_up(bob, challenge)[0], 200))
    reply = client_of(player).post("/start/", {"enter": sent_back.token}, follow=True)
    assert reply.text.count("You lost by 0:52.") == 1
    assert Attempt.objects.count() == 2


def test_someone_who_knew_the_answer_from_the_start_is_in_no_duel(bob, challenge, game, results):
    mark_seen(bob, [game.pk], with_answer=True)
    solved = complete(take_up(bob, challenge)[0], 20)
    for url in (solved.get_absolute_url(), challenge.get_absolute_url()):
        assert "apart" not in read(bob, url).text
    assert results() == []

from io import BytesIO

import pytest
import segno
from PIL import Image

from accounts.models import Player
from services.adoption import adopt_guest
from solves import pictures
from solves.challenges import Duel, challenge_of, raced_by, racers, take_up
from solves.models import Attempt, Race
from solves.play.finish import give_up
from solves.play.help import take_hint
from tests.factories import complete, make_game, make_guest, make_player, solve, start


@pytest.fixture
def challenge(player, game):
    return challenge_of(solve(player, 252, game))


def race(challenge, player, seconds, *, helped=False):
    attempt, _ = take_up(player, challenge)
    if helped:
        take_hint(player, attempt.pk)
    return complete(attempt, seconds)


def test_a_solve_has_one_challenge_and_an_open_game_has_none(api, attempt):
    url = f"/api/v1/attempts/{attempt.pk}/challenge/"
    assert api.post(url).json()["code"] == "not_solved"
    complete(attempt, 252)
    sent = api.post(url).json()
    assert sent == api.post(url).json()
    assert sent["url"] == f"http://testserver/g/{attempt.game.code}/?c={sent['token']}"
    assert sent["text"] == "Easy in 4:12. Can you beat it?"


def test_nobody_else_can_send_a_players_solve(api_as, challenge):
    reply = api_as(make_player()).post(f"/api/v1/attempts/{challenge.attempt_id}/challenge/")
    assert reply.status_code == 404


def test_the_line_admits_an_unranked_solve(api, player, attempt):
    take_hint(player, attempt.pk)
    complete(attempt, 61)
    sent = api.post(f"/api/v1/attempts/{attempt.pk}/challenge/").json()
    assert sent["text"] == "Easy in 1:01, unranked. Can you beat it?"


def test_the_ghost_is_only_times_and_counts_within_the_solves_time(client, player, game):
    token = challenge_of(solve(player, 5, game)).token
    ghost = client.get(f"/api/v1/challenges/{token}/").json()["ghost"]
    assert ghost == [{"t": min(n, 5) * 1000, "filled": n} for n in range(game.blanks + 1)]


def test_a_race_through_the_api_is_ranked_and_listed(api_as, challenge):
    api = api_as(make_player("Bob"))
    started = api.post("/api/v1/attempts/", {"challenge": challenge.token}, format="json").json()
    url = f"/api/v1/attempts/{started['id']}/race/"
    assert api.get(url).json()["results"][0]["elapsed_ms"] is None
    complete(Attempt.objects.get(pk=started["id"]), 200)
    [result] = api.get(url).json()["results"]
    assert (result["username"], result["elapsed_ms"], result["ranked"]) == ("Bob", 200_000, True)


def test_the_link_has_a_preview_but_no_digits_and_makes_no_guest(client, challenge, game):
    page = client.get(challenge.get_absolute_url()).text
    assert '"og:title" content="Easy in 4:12. Can you beat it?"' in page
    assert f'"og:image" content="http://testserver/g/{game.code}/picture.png?' in page
    plain = client.get(game.get_absolute_url()).text
    assert '"og:title" content="Easy Sudoku. Can you solve it?"' in plain
    assert challenge.token not in plain
    assert game.puzzle not in page
    assert game.answer not in page
    assert Player.objects.count() == 1


@pytest.mark.parametrize("token", ["wrong", "\x00", "数独", "a" * 5000])
def test_a_wrong_token_says_so_and_still_offers_the_game(client, game, token):
    page = client.get(game.get_absolute_url(), {"c": token}).text
    assert "There is no such challenge" in page
    assert f'name="game" value="{game.code}"' in page
    assert client.get(f"/g/{game.code}/picture.png", {"c": token}).status_code == 404
    assert client.post("/start/", {"challenge": token}).status_code == 404
    assert not Player.objects.exists()


def test_a_token_is_wrong_for_another_game(client, challenge):
    page = client.get(make_game(seed="other").get_absolute_url(), {"c": challenge.token})
    assert "There is no such challenge" in page.text


def test_only_a_race_loads_the_ghost_and_an_open_game_can_join_one(client, challenge, game):
    bob = make_player()
    client.force_login(bob.user)
    play = start(bob, game).get_absolute_url()
    assert "ghost" not in client.get(play).text
    assert "Resume" in client.get(challenge.get_absolute_url()).text
    assert client.post("/start/", {"challenge": challenge.token}).url == play
    assert "js/ghost.js" in client.get(play).text
    assert client.get(challenge.get_absolute_url()).url == play


def test_the_sender_does_not_race_themselves(player, challenge):
    take_up(player, challenge)
    assert not Race.objects.exists()


@pytest.mark.parametrize(
    ("seconds", "helped", "verdict"),
    [
        (200, False, "You won by 0:52."),
        (300, False, "You lost by 0:48."),
        (252.9, False, "It’s a tie."),
        (200, True, "You were 0:52 faster, but your time is unranked."),
    ],
)
def test_the_verdict_is_honest(challenge, seconds, helped, verdict):
    mine = race(challenge, make_player(), seconds, helped=helped)
    assert Duel(mine, challenge.attempt).verdict == verdict


def test_racers_go_ranked_then_unranked_then_playing_then_given_up(challenge):
    quitter = make_guest()
    gave_up = give_up(quitter, take_up(quitter, challenge)[0].pk)
    playing, _ = take_up(make_guest(), challenge)
    helped = race(challenge, make_guest(), 10, helped=True)
    slow, fast = race(challenge, make_guest(), 90), race(challenge, make_guest(), 80)
    assert racers(challenge).items == [fast, slow, helped, playing, gave_up]
    assert Duel(gave_up, challenge.attempt).winner == challenge.attempt


def test_a_race_follows_a_guest_into_an_account_unless_it_is_the_senders(player, challenge):
    bob = make_player("Bob")
    for account in (bob, player):
        guest = make_guest()
        attempt = race(challenge, guest, 100)
        adopt_guest(guest, account)
    assert [racer.player for racer in racers(challenge).items] == [bob]
    attempt.refresh_from_db()
    assert raced_by(attempt) is None


def test_deleting_either_account_leaves_the_others_pages_whole(client, player, challenge):
    bob, eve = make_player("Bob"), make_player("Eve")
    result = race(challenge, bob, 100).get_absolute_url()
    race(challenge, eve, 90)
    client.force_login(bob.user)
    link = challenge.get_absolute_url()
    assert "<bdi>Eve</bdi>" in client.get(link).text
    eve.user.delete()
    assert "<bdi>Eve</bdi>" not in client.get(link).text
    assert "You won by" in client.get(result).text
    player.user.delete()
    page = client.get(result).text
    assert "1:40" in page
    assert "You won by" not in page
    assert "There is no such challenge" in client.get(link).text


def test_names_stay_text(client, game):
    challenge = challenge_of(solve(make_player("<i>Ada"), 60, game))
    race(challenge, make_player("<i>Bob"), 50)
    link = client.get(challenge.get_absolute_url()).text
    play = client.post("/start/", {"challenge": challenge.token}, follow=True).text
    assert "&lt;i&gt;Bob" in link
    assert "&lt;i&gt;Ada" in play
    assert "<i>" not in link + play


@pytest.mark.parametrize("count", [1, 5])
def test_the_pages_queries_do_not_grow_with_the_racers(
    client, player, challenge, count, django_assert_max_num_queries
):
    for _ in range(count):
        race(challenge, make_player(), 300)
    client.force_login(player.user)
    with django_assert_max_num_queries(12):
        client.get(challenge.get_absolute_url())
    with django_assert_max_num_queries(14):
        client.get(challenge.attempt.get_absolute_url())


def test_the_picture_is_a_png_that_holds_the_links_qr_code(client, challenge, game):
    reply = client.get(f"/g/{game.code}/picture.png", {"c": challenge.token})
    image = Image.open(BytesIO(reply.content))
    assert (image.format, image.size) == ("PNG", (1200, 630))
    code = segno.make(f"http://testserver{challenge.get_absolute_url()}", error="m")
    side, scale = len(code.matrix), pictures.QR_SIDE // code.symbol_size()[0]
    inset = (pictures.QR_SIDE - side * scale) // 2
    left, top = pictures.QR_LEFT + inset, pictures.QR_TOP + inset
    drawn = image.crop((left, top, left + side * scale, top + side * scale)).reduce(scale)
    assert drawn.convert("L").tobytes() == bytes(255 * (1 - m) for row in code.matrix for m in row)


def test_the_picture_follows_the_language_in_its_address(client, game):
    url = f"/g/{game.code}/picture.png"
    assert client.get(url, {"lang": "en"}).content != client.get(url, {"lang": "zh-hans"}).content
    assert "lang: Must be one of" in client.get(url, {"lang": "xx"}).text

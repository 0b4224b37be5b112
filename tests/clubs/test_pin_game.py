import pytest

from clubs.managing import pin
from games.models import Game
from solves.models import Seen
from solves.play.finish import give_up
from solves.play.help import take_hint
from tests import factories


@pytest.mark.parametrize(
    "text", ["{code}", " {upper} ", "Beat it! http://testserver/g/{code}/?a=b"]
)
def test_a_game_is_pinned_by_its_code_or_link(api, url, game, text):
    asked = text.format(code=game.code, upper=game.code.upper())
    assert api.put(url + "pin/", {"game": asked}).json()["pinned"]["game"] == game.code
    api.delete(url + "pin/")
    assert api.get(url).json()["pinned"] is None


def test_the_owner_pins_a_recent_game_but_not_another_players_attempt(client, page, bob, attempt):
    assert f'value="{attempt.game.code}"' in client.get(page + "pin/").text
    theirs = factories.start(bob.player)
    assert client.post(page + "pin/", {"game": theirs.get_absolute_url()}).status_code == 404
    reply = client.post(page + "pin/", {"game": attempt.get_absolute_url()}, follow=True)
    assert reply.context["pinned"].game == attempt.game


def test_a_fresh_game_is_seen_by_nobody_and_never_dealt(client, api, url, page):
    text = client.post(page + "pin/", {"level": "easy"}, follow=True).text + api.get(url).text
    game = Game.objects.get()
    assert game.code in text
    assert not any(secret in text for secret in (game.puzzle, game.answer, game.seed))
    assert not Seen.objects.exists()
    assert not Game.objects.dealable().exists()


def test_a_bad_wish_names_its_cause_and_keeps_the_pin(api, url, owner, game):
    pin(owner, game)
    reserved = factories.make_game(seed="tomorrow", status=Game.Status.RESERVED)
    for wish, code in [
        ({}, "invalid"),
        ({"game": game.code, "level": "easy"}, "invalid"),
        ({"level": "fiendish"}, "invalid"),
        ({"game": "数独"}, "unknown_game"),
        ({"game": reserved.code}, "unknown_game"),
    ]:
        assert api.put(url + "pin/", wish).json()["code"] == code
    assert api.get(url).json()["pinned"]["game"] == game.code


def test_only_the_owner_sees_how_far_each_member_has_got(api, api_as, url, owner, add_member, game):
    pin(owner, game)
    names = ["plays", "quits", "solves", "hinted", "peeked"]
    players = {name: add_member(name).player for name in names}
    attempts = {name: factories.start(player, game) for name, player in players.items()}
    factories.complete(attempts["solves"], 90)
    factories.solve(players["solves"], 5, game)
    take_hint(players["hinted"], attempts["hinted"].pk)
    factories.complete(attempts["hinted"], 20)
    for name in ("quits", "peeked"):
        give_up(players[name], attempts[name].pk)
    factories.solve(players["peeked"], 30, game)

    rows = api.get(url).json()["pinned"]["members"]
    assert [(row["username"], row["stage"], row["elapsed_ms"]) for row in rows] == [
        ("solves", "solved", 90_000),
        ("hinted", "solved_with_help", 20_000),
        ("plays", "playing", None),
        ("quits", "given_up", None),
        ("peeked", "given_up", None),
        ("Ada", "not_started", None),
    ]
    pinned = api_as(players["plays"]).get(url).json()["pinned"]
    assert (pinned["stage"], pinned["members"]) == ("playing", None)
    times = [(row["username"], row["elapsed_ms"], row["ranked"]) for row in pinned["times"]]
    assert times == [("solves", 90_000, True), ("hinted", 20_000, False)]


def test_a_member_sees_the_times_but_not_who_gave_up(client, page, owner, bob, add_member, game):
    pin(owner, game)
    factories.solve(owner.player, 83, game)
    quitter = add_member("Quitter").player
    give_up(quitter, factories.start(quitter, game).pk)
    client.force_login(bob.player.user)
    card = client.get(page).text.split("The club’s puzzle", 1)[1].split("</section>")[0]
    assert "1:23" in card
    assert "Quitter" not in card

import pytest
from django.db.models.signals import pre_delete

from accounts.models import Player, User
from accounts.players import GUEST_KEY
from services.adoption import adopt_guest
from solves.play.start import start_game
from tests.factories import make_game

pytestmark = pytest.mark.django_db


def begin(guest):
    return start_game(guest, make_game())[0]


def owner_of(attempt):
    attempt.refresh_from_db()
    return attempt.player


def test_signing_up_moves_the_games(client, make_guest, password):
    attempt = begin(make_guest(client))
    client.post("/accounts/signup/", {"username": "Ann", "password1": password})
    assert owner_of(attempt) == Player.objects.get(user__username="Ann")
    assert GUEST_KEY not in client.session


def test_a_move_that_fails_keeps_the_guest_and_makes_no_account(client, make_guest, password):
    def fail(**kwargs):
        raise RuntimeError

    guest = make_guest(client)
    pre_delete.connect(fail, Player)
    try:
        with pytest.raises(RuntimeError):
            client.post("/accounts/signup/", {"username": "Ann", "password1": password})
    finally:
        pre_delete.disconnect(fail, Player)
    assert Player.objects.get().pk == guest.pk == client.session[GUEST_KEY]
    assert not User.objects.exists()


def test_logging_in_asks_before_it_moves_the_games(client, make_guest, emile, password):
    guest = make_guest(client)
    attempt = begin(guest)
    form = {"login": "Émile", "password": password, "next": "/daily/"}
    question = client.post("/accounts/login/", form, follow=True)
    assert "Keep the guest games?" in question.text
    assert owner_of(attempt) == guest
    answer = {"keep_games": "yes", "next": question.context["next"]}
    assert client.post("/accounts/guest-games/", answer).url == "/daily/"
    assert owner_of(attempt) == emile.player


def test_declined_games_stay_on_offer_and_return_at_log_out(client, make_guest, emile, password):
    guest = make_guest(client)
    client.post("/accounts/login/", {"login": "Émile", "password": password})
    client.post("/accounts/guest-games/", {"keep_games": "no"})
    assert "/accounts/guest-games/" in client.get("/accounts/").text
    client.post("/accounts/logout/")
    assert Player.objects.get(user=None).pk == client.session[GUEST_KEY] == guest.pk


@pytest.mark.parametrize("csrf", [True, False])
def test_registering_by_api_moves_games_only_with_csrf(visitor, make_guest, call_auth, csrf):
    make_guest(visitor)
    assert call_auth("register", browser=visitor, csrf=csrf).json()["games_moved"] is csrf
    assert Player.objects.filter(user=None).exists() is not csrf
    assert ("_auth_user_id" in visitor.session) is csrf


def test_logging_in_by_api_moves_games_only_when_told(visitor, make_guest, emile, call_auth):
    guest = make_guest(visitor)
    attempt = begin(guest)
    assert call_auth("login", browser=visitor, csrf=True).json()["games_moved"] is False
    assert call_auth("login", browser=visitor, keep_games=True).json()["code"] == "csrf_failed"
    assert owner_of(attempt) == guest
    assert call_auth("login", browser=visitor, csrf=True, keep_games=True).json()["games_moved"]
    assert owner_of(attempt) == emile.player


def test_a_guest_is_adopted_once(emile):
    guest = Player.objects.create()
    assert [adopt_guest(guest, emile.player) for _ in range(2)] == [True, False]

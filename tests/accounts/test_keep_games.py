import pytest

from accounts.models import Player, User
from accounts.players import GUEST_KEY
from accounts.signals import guest_adopted
from services.adoption import adopt_guest

pytestmark = pytest.mark.django_db


def test_signing_up_moves_the_games(client, make_guest, password, adoptions):
    guest = make_guest(client)
    client.post("/accounts/signup/", {"username": "Ann", "password1": password})
    assert adoptions == [(guest.pk, Player.objects.get().pk)]
    assert GUEST_KEY not in client.session


def test_a_move_that_fails_keeps_the_guest_and_makes_no_account(client, make_guest, password):
    def fail(**kwargs):
        raise RuntimeError

    guest = make_guest(client)
    guest_adopted.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            client.post("/accounts/signup/", {"username": "Ann", "password1": password})
    finally:
        guest_adopted.disconnect(fail)
    assert Player.objects.get().pk == guest.pk == client.session[GUEST_KEY]
    assert not User.objects.exists()


def test_logging_in_asks_before_it_moves_the_games(client, make_guest, emile, password, adoptions):
    guest = make_guest(client)
    form = {"login": "Émile", "password": password, "next": "/daily/"}
    question = client.post("/accounts/login/", form, follow=True)
    assert "Keep the guest games?" in question.text
    assert adoptions == []
    answer = {"keep_games": "yes", "next": question.context["next"]}
    assert client.post("/accounts/guest-games/", answer).url == "/daily/"
    assert adoptions == [(guest.pk, emile.player.pk)]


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


def test_logging_in_by_api_moves_games_only_when_told(
    visitor, make_guest, emile, call_auth, adoptions
):
    guest = make_guest(visitor)
    assert call_auth("login", browser=visitor, csrf=True).json()["games_moved"] is False
    assert call_auth("login", browser=visitor, keep_games=True).json()["code"] == "csrf_failed"
    assert adoptions == []
    assert call_auth("login", browser=visitor, csrf=True, keep_games=True).json()["games_moved"]
    assert adoptions == [(guest.pk, emile.player.pk)]


def test_a_guest_is_adopted_once(emile, adoptions):
    guest = Player.objects.create()
    assert [adopt_guest(guest, emile.player) for _ in range(2)] == [True, False]
    assert len(adoptions) == 1

import pytest
from django.contrib.sessions.models import Session

from accounts.sessions import SessionStore

pytestmark = pytest.mark.django_db


def stored(seconds=60):
    session = SessionStore()
    session["guest"] = 7
    session.set_expiry(seconds)
    session.save()
    return session.session_key


def test_what_is_stored_of_a_key_opens_nothing():
    key = stored()
    row = Session.objects.get()
    assert key not in row.session_key
    assert "guest" not in SessionStore(row.session_key)
    assert SessionStore(key)["guest"] == 7


def test_an_expired_session_is_empty():
    assert "guest" not in SessionStore(stored(seconds=-1))


@pytest.mark.parametrize("chosen", ["a" * 32, "a" * 16 + "\0", "数独" * 16])
def test_a_key_that_the_sender_chose_is_replaced(chosen):
    session = SessionStore(chosen)
    session["guest"] = 7
    session.save()
    assert session.session_key != chosen
    assert SessionStore(session.session_key)["guest"] == 7

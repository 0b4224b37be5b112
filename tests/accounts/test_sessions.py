import pytest
from django.contrib.sessions.backends import db

from accounts.sessions import SessionStore

pytestmark = pytest.mark.django_db


def stored(store=SessionStore, seconds=60):
    session = store()
    session["guest"] = 7
    session.set_expiry(seconds)
    session.save()
    return session.session_key


@pytest.mark.parametrize(
    ("writer", "reader"), [(db.SessionStore, SessionStore), (SessionStore, db.SessionStore)]
)
def test_sessions_are_djangos_own(writer, reader):
    assert reader(stored(writer))["guest"] == 7


def test_an_expired_session_is_empty():
    assert "guest" not in SessionStore(stored(seconds=-1))


@pytest.mark.parametrize("chosen", ["a" * 32, "a" * 16 + "\0", "数独" * 16])
def test_a_key_that_the_sender_chose_is_replaced(chosen):
    session = SessionStore(chosen)
    session["guest"] = 7
    session.save()
    assert session.session_key != chosen
    assert SessionStore(session.session_key)["guest"] == 7

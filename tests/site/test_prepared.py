import pytest
from django.db import connection
from django.db.models import CharField
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from core.prepared import Prepared, Slot
from tests.factories import make_player
from tests.parallel import at_once

NAMED = Prepared(
    lambda: User.objects.select_related("player").filter(username=Slot("name", CharField))
)


@pytest.mark.django_db
def test_each_call_has_its_own_values_and_fresh_rows():
    ada, bo = make_player("Ada"), make_player("Bo'; --")
    assert [NAMED.first(name=name).player for name in ("Ada", "Bo'; --")] == [ada, bo]
    ada.user.delete()
    assert NAMED.first(name="Ada") is None


@pytest.mark.django_db(transaction=True)
def test_threads_do_not_see_each_others_values():
    names = iter([make_player().user.username for _ in range(8)])

    def finds_its_own():
        name = next(names)
        return all(NAMED.first(name=name).username == name for _ in range(50))

    assert all(at_once(finds_its_own))


@pytest.mark.django_db(transaction=True)
def test_a_query_is_planned_again_on_a_new_connection():
    ada = make_player("Ada")
    for _ in range(2):
        connection.close()
        assert [NAMED.first(name="Ada").player for _ in range(3)] == [ada] * 3
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT statement FROM pg_prepared_statements")
                ((statement,),) = cursor.fetchall()
            assert "accounts_user" in statement


@pytest.mark.django_db
def test_the_query_log_shows_every_run():
    with CaptureQueriesContext(connection) as queries:
        for _ in range(3):
            NAMED.first(name="Ada")
    assert ["'Ada'" in query["sql"] for query in queries] == [True] * 3

from datetime import timedelta

import pytest
from django.urls import include, path
from django.utils import timezone
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.players import current_player, ensure_player, require_player
from accounts.tokens import issue_token

pytestmark = pytest.mark.django_db


class Who(APIView):
    def get(self, request):
        current_player(request)
        return Response(str(require_player(request)))

    def post(self, request):
        return Response(str(ensure_player(request)))


class Routes:
    urlpatterns = [path("api/v1/who/", Who.as_view()), path("", include("sudokusite.urls"))]


@pytest.fixture(autouse=True)
def routes(settings):
    settings.ROOT_URLCONF = Routes


def test_a_get_makes_no_guest(visitor):
    assert visitor.get("/api/v1/who/").status_code == 401
    assert not Player.objects.exists()


def test_the_first_post_makes_the_guest_and_each_needs_csrf(visitor):
    headers = {"X-CSRFToken": visitor.cookies["csrftoken"].value}
    for _ in range(2):
        assert visitor.post("/api/v1/who/").json()["code"] == "csrf_failed"
        assert visitor.post("/api/v1/who/", headers=headers).json() == str(Player.objects.get())


def test_a_post_with_neither_cookies_nor_token_gets_401(client):
    assert client.post("/api/v1/who/").status_code == 401


def test_a_session_costs_few_queries(client, emile, make_guest, django_assert_max_num_queries):
    guest = make_guest(client)
    with django_assert_max_num_queries(2):
        assert client.get("/api/v1/who/").json() == str(guest)
    client.force_login(emile)
    with django_assert_max_num_queries(2):
        assert client.get("/api/v1/who/").json() == "Émile"


def test_a_token_costs_at_most_one_query(client, emile, django_assert_max_num_queries):
    headers = {"Authorization": f"Bearer {issue_token(emile)}"}
    with django_assert_max_num_queries(1):
        assert client.get("/api/v1/who/", headers=headers).json() == "Émile"


def test_the_first_visit_of_a_day_renews_the_session(client, make_guest):
    make_guest(client)
    Player.objects.update(last_visit=timezone.localdate() - timedelta(days=1))
    assert ["sessionid" in client.get("/api/v1/who/").cookies for _ in range(2)] == [True, False]
    assert Player.objects.get().last_visit == timezone.localdate()


def test_a_guest_who_was_deleted_is_nobody(client, make_guest):
    make_guest(client).delete()
    assert client.get("/api/v1/who/").status_code == 401

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory
from django.utils import timezone
from drf_spectacular.generators import SchemaGenerator

from core import limits
from core.limits import network_of
from core.models import Counter
from core.refusals import TooManyRequests
from tests.clock import at
from tests.parallel import at_once


@pytest.fixture(autouse=True)
def _one_window():
    with at(timezone.now()):
        yield


def use_up(limit, who):
    limit.count(who, limit.most)


@pytest.mark.django_db(transaction=True)
def test_parallel_requests_cannot_slip_past_a_limit():
    def passes():
        try:
            limits.Limit("test", 3).count("someone")
        except TooManyRequests:
            return False
        return True

    assert sum(at_once(passes, 12)) == 3


def test_imports_are_limited_until_the_window_ends(curator_client, curator, game):
    def upload():
        file = SimpleUploadedFile("a.txt", game.puzzle.encode())
        return curator_client.post("/admin/curation/importjob/add/", {"file": file})

    use_up(limits.IMPORTS, curator.pk)
    refused = upload()
    assert refused.status_code == 429
    with at(timezone.now() + timedelta(seconds=int(refused["Retry-After"]))):
        assert upload().status_code == 302
        assert (limits.clear_expired(), Counter.objects.count()) == (1, 1)


def test_the_schema_is_worked_out_once_whatever_the_query(client, db, monkeypatch):
    schema = client.get("/api/v1/schema/").json()
    monkeypatch.delattr(SchemaGenerator, "get_schema")
    for query in ("", "?lang=nonsense", "?lang=en-gb&version=7"):
        assert client.get(f"/api/v1/schema/{query}").json() == schema


def test_a_class_behind_one_address_plays_but_a_flood_of_guests_stops(game):
    assert {Client().post("/start/", {"level": "easy"}).status_code for _ in range(40)} == {302}
    limits.NEW_GUESTS.count("127.0.0.1", limits.NEW_GUESTS.most - 40)
    assert Client().post("/start/", {"level": "easy"}).status_code == 429


@pytest.mark.parametrize(
    ("proxies", "forwarded", "network"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2", "192.0.2.1"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "nonsense", "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_are_believed(settings, proxies, forwarded, network):
    settings.SUDOKU_PROXIES = proxies
    assert network_of(RequestFactory().get("/", HTTP_X_FORWARDED_FOR=forwarded)) == network

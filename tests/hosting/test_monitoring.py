"""`/metrics` and the log of requests."""

from contextlib import suppress
from datetime import timedelta
from urllib.error import HTTPError

import pytest
from django.db import OperationalError, connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from solves.models import Attempt
from sudokusite.models import DailyBackup
from tests.factories import make_player, start

TOKEN = "a-token-of-twenty-characters"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def samples(text):
    families = text_string_to_metric_families(text)
    return {(one.name, *one.labels.values()): one.value for f in families for one in f.samples}


@pytest.fixture
def watched(settings, db):
    settings.SUDOKU_METRICS_TOKEN = TOKEN
    settings.MIDDLEWARE = ["sudokusite.metrics.MetricsMiddleware", *settings.MIDDLEWARE]


def test_there_are_no_metrics_without_the_setting(client, db):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.parametrize(
    "header", ["", "Bearer ", "Bearer é", f"Basic {TOKEN}", f"Bearer {TOKEN}x"]
)
def test_metrics_need_the_token(client, watched, header):
    reply = client.get("/metrics", headers={"Authorization": header})
    assert (reply.status_code, "sudoku_" in reply.text) == (401, False)


def test_players_are_those_who_played_just_now(client, watched, game):
    gone, _here, _too = (start(make_player(), game) for _ in range(3))
    Attempt.objects.filter(pk=gone.pk).update(active_at=timezone.now() - timedelta(minutes=3))
    assert samples(client.get("/metrics", headers=BEARER).text)["sudoku_players",] == 2


def test_the_last_backup_and_a_later_failure_show(client, watched):
    made = DailyBackup.objects.create(made_at=timezone.now(), failure={"cause": "folder"}).made_at
    found = samples(client.get("/metrics", headers=BEARER).text)
    assert found["sudoku_last_backup_timestamp_seconds",] == pytest.approx(made.timestamp(), abs=1)
    assert found["sudoku_backup_failed",] == 1


def test_metrics_outlast_the_database(client, watched):
    def fail(*_arguments):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert samples(client.get("/metrics", headers=BEARER).text)["sudoku_database_up",] == 0


def test_all_workers_count_together_and_nothing_holds_a_secret(start_site):
    site = start_site("--workers", "2", SUDOKU_METRICS_TOKEN=TOKEN, SUDOKU_REQUEST_LOG="on")
    site.wait_until_ready()
    for _ in range(20):
        site.get("/about/?hush")
    for path in ("/accounts/password/reset/hush/hush/", "/g/hush/", "/hush"):
        with suppress(HTTPError):
            site.get(path, {"Cookie": "a=hush", "Referer": "http://hush/"})
    text = site.get("/metrics", BEARER).read().decode()
    found = samples(text)
    assert found["sudoku_requests_total", "GET", "/about/", "200"] == 20
    assert found["sudoku_requests_total", "GET", "other", "404"] >= 1
    assert found["sudoku_request_seconds_count", "/about/"] == 20
    assert found["sudoku_save_every_seconds",] == 2
    assert site.output.count("GET /about/ 200") == 20
    assert "hush" not in text + site.output
    assert TOKEN not in site.output

"""Real servers, seen as a proxy and a load balancer see them."""

import json
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from itertools import count

import pytest
from django.core.cache import cache
from django.test import Client

from tests.factories import PASSWORD
from tests.parallel import at_once
from tests.servers import SUDOKUSITE, site_environment, wait_until

PUBLIC = "https://sudoku.example"
PROXIED = {"Host": "sudoku.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}


def call(site, path, body=None, headers=None):
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=120)) as link:
        sent = {"Content-Type": "application/json", **(headers or {})}
        link.request("POST" if body else "GET", path, body and json.dumps(body), sent)
        reply = link.getresponse()
        reply.text = reply.read().decode()
        return reply


def auth(site, action, name, password=PASSWORD, headers=None):
    return call(site, f"/api/v1/auth/{action}/", {"username": name, "password": password}, headers)


def test_behind_a_proxy_the_site_is_https_only_but_for_its_health(start_site):
    site = start_site(SUDOKU_PUBLIC_URL=PUBLIC, SUDOKU_PROXIES="1").wait_until_ready()
    page = call(site, "/accounts/login/", headers=PROXIED)
    assert page.status == 200
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Secure" in page.headers["Set-Cookie"]
    icon = call(site, "/static/icon.svg", headers=PROXIED)
    assert (icon.status, icon.headers["Strict-Transport-Security"]) == (200, None)
    plain = call(site, "/daily/", headers=PROXIED | {"X-Forwarded-Proto": "http"})
    assert (plain.status, plain.headers["Location"]) == (301, f"{PUBLIC}/daily/")
    assert call(site, "/", headers=PROXIED | {"Host": "other.example"}).status == 400
    assert "not that of SUDOKU_PUBLIC_URL" in site.output
    assert "X-Forwarded-Proto" in call(site, "/", headers={"X-Forwarded-For": "192.0.2.1"}).text
    assert call(site, "/healthz", headers={"Host": "192.0.2.7:8000"}).text == "ok\n"


def test_a_proxy_that_was_not_declared_gets_the_cause_and_no_redirect(start_site):
    site = start_site(SUDOKU_PUBLIC_URL=PUBLIC).wait_until_ready()
    assert "SUDOKU_PROXIES" in site.output
    reply = call(site, "/", headers=PROXIED)
    assert reply.status == 503
    assert "SUDOKU_PROXIES" in reply.text


def test_servers_share_sessions_and_outlast_the_database(start_site, postgres, tmp_path):
    url = postgres.create_database()
    first, second = [start_site(data_dir=tmp_path / name, DATABASE_URL=url) for name in "ab"]
    first.wait_until_ready()
    second.wait_until_ready()
    csrf = {"Cookie": f"csrftoken={'c' * 32}", "X-CSRFToken": "c" * 32}
    started = call(first, "/api/v1/attempts/", {"level": "easy"}, csrf)
    cookies = [cookie.partition(";")[0] for cookie in started.headers.get_all("Set-Cookie")]
    guest = {"Cookie": "; ".join(cookies)}
    path = f"/api/v1/attempts/{json.loads(started.text)['id']}/"
    again = call(second, path, headers=guest)
    assert (again.status, again.headers["Set-Cookie"]) == (200, None)
    assert auth(first, "register", "Ada").status == 201
    elsewhere = site_environment(tmp_path / "c", DATABASE_URL=url)
    link = subprocess.check_output([*SUDOKUSITE, "reset_link", "Ada"], env=elsewhere, text=True)
    assert call(second, link.split()[-1]).status == 302
    postgres.stop()
    try:
        assert [call(second, page, headers=guest).status for page in ("/healthz", "/")] == [503] * 2
        reply = call(second, path, headers=guest)
        assert (reply.status, reply.headers["Retry-After"]) == (503, "5")
        assert json.loads(reply.text)["code"] == "unavailable"
    finally:
        postgres.start()
    assert [call(second, page, headers=guest).status for page in ("/healthz", path)] == [200] * 2


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_limits_stop_parallel_guesses_but_not_a_class(start_site, request, database):
    postgres = request.getfixturevalue("postgres") if database == "postgres" else None
    url = postgres.create_database(migrated=True) if postgres else ""
    site = start_site("--workers", "2", DATABASE_URL=url).wait_until_ready()

    def class_calls(action, password=PASSWORD):
        seats = count()
        replies = at_once(lambda: auth(site, action, f"pupil{next(seats)}", password), 40)
        return Counter(reply.status for reply in replies)

    assert class_calls("register") == {201: 40}
    assert class_calls("login", "a slip") == {401: 40}
    assert class_calls("login") == {200: 40}
    guesses = at_once(lambda: auth(site, "login", "victim", "a guess"), 40)
    assert Counter(reply.status for reply in guesses) == {401: 5, 429: 35}


@pytest.mark.parametrize(("proxies", "let_in"), [(0, 3), (1, 3), (2, 8)])
def test_only_declared_proxies_choose_the_address(transactional_db, settings, proxies, let_in):
    settings.SUDOKU_PROXIES = proxies
    settings.ACCOUNT_RATE_LIMITS = {"signup": "3/10m/ip"}
    cache.clear()
    numbers = count(1)

    def sign_up():
        number = next(numbers)
        browser = Client(headers={"X-Forwarded-For": f"192.0.2.{number}, 192.0.2.99"})
        body = {"username": f"pupil{number}", "password": PASSWORD}
        return browser.post("/api/v1/auth/register/", body, "application/json").status_code

    assert Counter(at_once(sign_up)) == Counter({201: let_in, 429: 8 - let_in})
    cache.clear()


def test_a_running_site_clears_expired_sessions_by_itself(start_site, tmp_path):
    site = start_site().wait_until_ready()
    with closing(sqlite3.connect(tmp_path / "data" / "db.sqlite3", timeout=20)) as database:
        database.execute("INSERT INTO django_session VALUES ('old', '', '2001-01-01 00:00:00')")
        database.commit()
        assert call(site, "/healthz").status == 200
        wait_until(lambda: not database.execute("SELECT * FROM django_session").fetchall())

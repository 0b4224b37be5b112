"""Every form does its thing once, through a double tap, a reload or a lost reply."""

import re
from base64 import urlsafe_b64decode
from copy import deepcopy
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from accounts.tokens import tokens_of
from clubs.models import Club
from core import once
from core.limits import SMALL_WRITES
from core.models import SentForm
from solves.models import Attempt
from tests import factories
from tests.budgets import spent
from tests.clock import at
from tests.parallel import at_once

TWICE = "You sent that twice, and we did it only once."
ADA = {"username": "Ada", "password1": factories.PASSWORD}


class Page:
    """A page as a browser has loaded it, whose forms can be sent again and again."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', browser.get(url).text)[1]

    def send(self, url=None, *, browser=None, follow=True, **fields):
        body = urlencode({"csrfmiddlewaretoken": self.token, **fields})
        kind = "application/x-www-form-urlencoded"
        return (browser or self.browser).post(url or self.url, body, kind, follow=follow)

    def send_and_lose_the_reply(self, url=None, **fields):
        return self.send(url, browser=twin_of(self.browser), follow=False, **fields)


def twin_of(browser):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


@pytest.fixture
def visitor(db):
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def member(visitor):
    visitor.force_login(factories.make_player("Max", password=factories.PASSWORD).user)
    return visitor


@pytest.mark.parametrize("first_reply", ["lost", "arrived"])
def test_signing_up_twice_ends_signed_in_with_the_games(visitor, game, first_reply):
    Page(visitor, "/").send("/start/", level="easy")
    page = Page(visitor, "/accounts/signup/")
    (page.send_and_lose_the_reply if first_reply == "lost" else page.send)(**ADA)
    reply = page.send(**ADA)
    assert reply.context["user"].username == "Ada"
    assert Attempt.objects.get().player.user.username == "Ada"


@pytest.mark.django_db(transaction=True)
def test_parallel_sign_ups_from_one_page_all_end_signed_in(visitor):
    page = Page(visitor, "/accounts/signup/")

    def sign_up():
        twin = twin_of(visitor)
        page.send(browser=twin, follow=False, **ADA)
        return twin.get("/accounts/").status_code

    assert at_once(sign_up, 4) == [200] * 4
    assert User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_parallel_taps_make_one_club_and_all_lead_to_it(member):
    page = Page(member, "/clubs/")
    places = at_once(lambda: page.send_and_lose_the_reply(name="Chess").url, 4)
    assert set(places) == {f"/clubs/{Club.objects.get().code}/members/"}


def test_the_second_tap_says_what_the_first_one_did(member):
    page = Page(member, "/clubs/")
    page.send_and_lose_the_reply(name="Chess")
    assert "The club is made." in page.send(name="Chess").text


def test_changing_the_password_twice_stays_logged_in(member):
    page, new = Page(member, "/accounts/password/change/"), "eighty-one cells"
    fields = {"oldpassword": factories.PASSWORD, "password1": new, "password2": new}
    page.send_and_lose_the_reply(**fields)
    assert page.send(**fields).context["user"].check_password(new)
    assert TWICE in page.send(**fields).text
    assert member.get("/accounts/").status_code == 200


def test_a_reload_makes_no_second_token_and_the_token_is_not_stored(member):
    page = Page(member, "/accounts/tokens/")
    token = page.send().context["new_token"]
    assert "The token was made already" in page.send().text
    assert tokens_of(User.objects.get()).count() == 1
    assert token not in str(list(SentForm.objects.values()))


def test_a_practice_game_is_made_once(member):
    page = Page(member, "/learn/x_wing/")
    places = {page.send("/start/", follow=False, practice="x_wing").url for _tap in range(2)}
    assert places == {Attempt.objects.get().get_absolute_url()}


def test_a_page_that_was_left_open_starts_a_new_game_after_the_last_is_over(member, game):
    page = Page(member, "/")
    page.send("/start/", level="easy")
    factories.complete(Attempt.objects.get())
    page.send("/start/", level="easy")
    assert Attempt.objects.open().count() == 1


def test_the_same_form_from_a_new_page_or_after_back_is_done_again(member):
    page = Page(member, "/clubs/")
    page.send(name="Chess")
    page.send(name="Chess", showing="0.25")
    Page(member, "/clubs/").send(name="Chess")
    assert Club.objects.count() == 3


def test_a_page_can_send_a_choice_again_after_another(member):
    page = Page(member, "/accounts/")
    for choice in ("yes", "no", "yes"):
        page.send("/me/privacy/", private=choice)
    assert Player.objects.get().private


def test_a_refused_form_is_judged_afresh(visitor):
    taken = factories.make_player("Ada")
    page = Page(visitor, "/accounts/signup/")
    assert "That name is taken" in page.send(**ADA).text
    taken.user.delete()
    assert page.send(**ADA).context["user"].username == "Ada"


def test_sending_a_log_in_again_after_logging_out_logs_nobody_in(visitor):
    factories.make_player("Max", password=factories.PASSWORD)
    page, fields = Page(visitor, "/accounts/login/"), {"password": factories.PASSWORD}
    page.send(login="Max", **fields)
    Page(visitor, "/accounts/").send("/accounts/logout/")
    assert not page.send(login="Max", **fields).context["user"].is_authenticated


def test_logging_out_ends_the_session_of_every_repeat_of_the_log_in(visitor):
    factories.make_player("Max", password=factories.PASSWORD)
    page = Page(visitor, "/accounts/login/")
    twins = [twin_of(visitor) for _tap in range(3)]
    for twin in twins:
        page.send(browser=twin, login="Max", password=factories.PASSWORD)
    assert [twin.get("/api/v1/me/").status_code for twin in twins] == [200] * 3
    Page(twins[1], "/accounts/").send("/accounts/logout/")
    assert [twin.get("/api/v1/me/").status_code for twin in twins] == [401] * 3


def test_the_record_of_a_form_shows_no_cookie_message_or_link(visitor):
    page = Page(visitor, "/accounts/signup/")
    joined = page.send(follow=False, next="/private/link/", **ADA)
    made = Page(visitor, "/clubs/").send(follow=False, name="Chess")
    secrets = [joined.cookies["sessionid"].value, made.cookies["messages"].value, joined.url]
    outcomes = SentForm.objects.values_list("outcome", flat=True)
    stored = str([list(SentForm.objects.values()), *map(urlsafe_b64decode, outcomes)])
    assert len(outcomes) == 2
    assert [one for one in (*secrets, page.token) if one in stored] == []


def test_past_the_budget_a_double_tap_still_acts_once(member):
    page = Page(member, "/clubs/")
    with spent(SMALL_WRITES):
        assert (
            page.send(follow=False, name="Chess").url == page.send(follow=False, name="Chess").url
        )
    assert Club.objects.count() == 1


def test_records_are_small_and_soon_go_past_the_budget_while_forms_go_on(visitor, monkeypatch):
    monkeypatch.setattr(SMALL_WRITES, "most", 10_000)
    page = Page(visitor, "/accounts/login/")
    with at(timezone.now()):
        for showing, length in enumerate([15_000] + [3000] * 9):
            reply = page.send(f"/accounts/email/?x={'a' * length}", follow=False, showing=showing)
            assert reply.status_code == 302
    with at(timezone.now() + timedelta(seconds=61)), spent(SMALL_WRITES):
        page.send("/accounts/email/", follow=False, showing="last")
    assert SentForm.objects.count() == 4 + 1
    assert len(str(list(SentForm.objects.values_list("outcome")))) < 15_000


def test_a_form_that_is_still_running_says_so_and_one_that_died_is_done_again(member, monkeypatch):
    page = Page(member, "/clubs/")
    page.send(name="Chess")
    Club.objects.all().delete()
    SentForm.objects.update(outcome=None)
    monkeypatch.setattr(once, "WAIT_SECONDS", 0)
    assert page.send(name="Chess").status_code == 409
    SentForm.objects.update(sent_at=timezone.now() - timedelta(minutes=2))
    page.send(name="Chess")
    assert Club.objects.count() == 1


def test_forms_are_forgotten_after_a_day(member):
    for name in ("Old", "New"):
        SentForm.objects.update(sent_at=timezone.now() - timedelta(hours=25))
        Page(member, "/clubs/").send(name=name)
    assert (once.clear_old_forms(), SentForm.objects.count()) == (1, 1)

"""Games that were left with the guest come back, however the log-in ends."""

from copy import deepcopy

import pytest
from django.test import Client

from accounts.players import GUEST_KEY


@pytest.fixture
def guest(client, make_guest):
    return make_guest(client)


@pytest.fixture
def log_in(emile, password):
    return lambda browser: browser.post(
        "/accounts/login/", {"login": "Émile", "password": password}
    )


def twin_of(browser):
    twin = Client()
    twin.cookies = deepcopy(browser.cookies)
    return twin


def change_password(user):
    user.set_password("another password")
    user.save()


def deactivate(user):
    user.is_active = False
    user.save()


@pytest.mark.parametrize("elsewhere", [change_password, deactivate, lambda user: user.delete()])
def test_the_guest_is_back_when_the_log_in_ends_elsewhere(client, guest, log_in, emile, elsewhere):
    log_in(client)
    elsewhere(emile)
    # Another tab gets the new cookie first, or the reply that carries it is lost.
    for browser in (twin_of(client), client):
        assert browser.get("/me/").context["owner"] == guest


def test_a_log_in_whose_reply_is_lost_leaves_the_guest_and_no_way_into_the_account(
    client, guest, log_in
):
    log_in(twin_of(client))
    assert dict(client.session) == {GUEST_KEY: guest.pk}


def test_a_copy_of_the_cookie_opens_no_account_after_the_log_out(client, guest, log_in):
    log_in(client)
    copy = twin_of(client)
    client.post("/accounts/logout/")
    log_in(client)
    assert dict(copy.session) == {GUEST_KEY: guest.pk}

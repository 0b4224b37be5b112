"""The profile with its charts, the comparison after a solve, and own data."""

from playwright.sync_api import expect

from tests import contest_play, factories
from tests.browser.audit import audit, audit_state
from tests.browser.visitors import WIDEST_NAME, log_in


def test_a_player_filters_their_history_downloads_it_and_leaves(page, live_server, game):
    player = factories.make_player(WIDEST_NAME, password=factories.PASSWORD)
    factories.solve(factories.make_player(), 100, game)
    for seconds in (300, 38_888, 200):
        factories.solve(player, seconds, factories.make_game(seed=seconds))
    last = factories.solve(player, 150)
    contest_play.played(player)
    log_in(page, live_server, player)
    audit(page, f"/result/{last.pk}/")
    audit(page, f"/u/{WIDEST_NAME}/?ranked=true")
    page.get_by_label("Kind of game").select_option("dealt")
    page.get_by_role("button", name="Apply").tap()
    expect(page.locator(".history li")).to_have_count(1)

    audit(page, "/me/delete/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download your times").tap()
    assert download.value.path().read_text("utf-8-sig").count(WIDEST_NAME) == 5
    page.get_by_label("Your password").fill("not this")
    page.get_by_role("button", name="Delete for good").tap()
    expect(page.get_by_role("alert")).to_have_text("The password is wrong.")
    audit_state(page)
    page.get_by_label("Your password").fill(factories.PASSWORD)
    page.get_by_role("button", name="Delete for good").tap()
    expect(page.get_by_role("status")).to_have_text("Your account is deleted.")

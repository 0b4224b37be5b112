"""Every player's page but the board, empty and full, with the widest name there can be."""

import pytest
from playwright.sync_api import expect

from accounts.tokens import issue_token
from core.paging import PAGE_SIZE
from games.learn.lessons import LESSONS
from games.models import LevelName
from solves.play.finish import give_up
from solves.play.help import take_hint
from tests import factories
from tests.browser.audit import audit, audit_state, layout_problems, set_language
from tests.browser.board import Board
from tests.browser.playing import answer_of
from tests.browser.visitors import WIDEST_NAME, log_in

OVER_TEN_HOURS = 38_888


@pytest.fixture
def widest(page, live_server):
    player = factories.make_player(WIDEST_NAME, password=factories.PASSWORD)
    log_in(page, live_server, player)
    return player


def submit(page, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.mark.parametrize(
    "url",
    [
        "/",
        "/leaderboards/",
        "/me/",
        "/learn/",
        "/learn/x_wing/drill/",
        "/how-to-play/",
        "/variants/diagonal/",
        "/settings/",
        "/accounts/login/",
        "/accounts/signup/",
        "/accounts/password/reset/",
        "/accounts/password/reset/MQ/expired/",
    ],
)
def test_a_first_visit_to_an_empty_site(page, url):
    audit(page, url)


@pytest.mark.parametrize(
    "url",
    [
        f"/u/{WIDEST_NAME}/",
        "/accounts/",
        "/accounts/password/change/",
        "/accounts/email/",
        "/accounts/logout/",
    ],
)
def test_a_new_account(page, widest, url):
    audit(page, url)


def test_an_account_with_tokens(page, widest):
    issue_token(widest.user, "W" * 50)
    audit(page, "/accounts/tokens/")
    with page.expect_navigation():
        page.get_by_role("button", name="Create a token").tap()
    audit_state(page)


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_a_refused_sign_up(page, language):
    factories.make_player(WIDEST_NAME)
    set_language(page, language)
    page.goto("/accounts/signup/")
    submit(page, username=WIDEST_NAME, password1="password")
    expect(page.locator("[aria-invalid=true]").first).to_be_visible()
    audit_state(page)


def test_a_guest_finishes_then_logs_in(page, game):
    factories.make_player(WIDEST_NAME, password=factories.PASSWORD)
    board = Board.start(page)
    board.type_in(answer_of(board), board.blanks())
    board.wait_for_result()
    audit(page, page.url)
    page.goto("/accounts/login/")
    submit(page, login=WIDEST_NAME, password=factories.PASSWORD)
    audit(page, "/accounts/guest-games/")


def test_full_leaderboards_with_the_player_below_the_first_page(page, widest, game, monkeypatch):
    for name in ("GAMES_TO_JUDGE_A_LEVEL", "LOTS"):  # Everyone gets this game.
        monkeypatch.setattr(f"solves.play.start.{name}", 1)
    for place in range(PAGE_SIZE + 2):
        factories.solve(factories.make_player(f"{WIDEST_NAME[2:]}{place:02}"), 3600 + place)
    solve = factories.solve(widest, OVER_TEN_HOURS)
    for url in ["/leaderboards/", f"/g/{game.code}/", solve.get_absolute_url()]:
        audit(page, url)
        expect(page.get_by_role("row", name=WIDEST_NAME)).to_be_visible()


def test_a_player_with_solves_and_open_games(page, widest):
    for level in LevelName.values:
        factories.make_game(level)
        factories.solve(widest, OVER_TEN_HOURS, level=level)
    factories.make_game(seed="open")
    factories.start(widest)
    audit(page, "/")
    audit(page, f"/u/{WIDEST_NAME}/")


def test_a_link_to_a_game_that_nobody_has_played(page, widest, game):
    audit(page, f"/g/{game.code}/")


def test_the_results_of_giving_up_and_of_an_unranked_solve(page, widest, game):
    audit(page, give_up(widest, factories.start(widest).pk).get_absolute_url())
    helped = factories.start(widest, factories.make_game(seed="helped"))
    take_hint(widest, helped.pk)
    audit(page, factories.complete(helped).get_absolute_url())


@pytest.mark.parametrize("technique", [next(iter(LESSONS)), "x_wing", next(reversed(LESSONS))])
def test_a_lesson(page, technique):
    audit(page, f"/learn/{technique}/")


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_no_lesson_scrolls_sideways(page, language):
    set_language(page, language)
    for technique in LESSONS:
        assert page.goto(f"/learn/{technique}/").ok
        assert layout_problems(page) == [], technique


def test_not_found(page, widest):
    audit(page, "/nowhere/", status=404)


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_forbidden(page, language):
    page.goto("/")
    page.context.clear_cookies()
    set_language(page, language)
    with page.expect_navigation() as navigation:
        page.get_by_role("button", name="Easy").first.tap()
    assert navigation.value.status == 403
    audit_state(page)


def test_a_server_error(page, monkeypatch):
    monkeypatch.setattr("leaderboards.views.standings", lambda *_: 1 / 0)
    audit(page, "/leaderboards/", status=500)

from playwright.sync_api import expect

from curation.sanctions import set_banned, set_must_rename
from tests import factories
from tests.browser.audit import audit
from tests.browser.board import Board
from tests.browser.visitors import log_in


def test_an_open_game_tells_of_a_ban_and_goes_on_under_a_new_name(page, live_server):
    player = factories.make_player("Bo", password=factories.PASSWORD)
    factories.make_game()
    log_in(page, live_server, player)
    board = Board.start(page)
    cell, game_url = board.blanks()[0], page.url
    set_banned(player, banned=True)
    board.enter(cell, 5)
    expect(page.get_by_role("heading", name="This account is banned")).to_be_visible()

    set_banned(player, banned=False)
    set_must_rename(player, must=True)
    audit(page, "/accounts/name/")
    page.goto(game_url)
    page.get_by_label("New name").fill("Grace")
    page.get_by_role("button", name="Save").tap()
    board.wait_until_ready()
    expect(board.cell(cell)).to_have_text("5")

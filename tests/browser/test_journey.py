import pytest
from playwright.sync_api import expect

from games.engine.solver import solve
from tests.browser.board import Board
from tests.factories import PASSWORD


@pytest.mark.quick
def test_a_guest_plays_signs_up_is_ranked_and_shares_the_puzzle(new_page):
    page = new_page()
    board = Board.start(page)
    puzzle, blanks = board.read(), board.blanks()
    answer = solve(puzzle)
    board.fill(answer, blanks[:22])
    halfway = board.read()
    board.reload()
    assert board.read() == halfway != puzzle
    board.solve(answer)
    time = page.locator(".time.huge").inner_text()
    link = page.get_by_label("Link to share").input_value()

    page.get_by_role("link", name="Sign up").tap()
    page.locator("[name=username]").fill("Ada")
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").tap()
    page.wait_for_url("**/result/*/")
    page.get_by_role("link", name="Leaderboards").tap()
    expect(page.get_by_role("row", name="Ada").get_by_role("cell")).to_have_text(["1", "Ada", time])

    friend = new_page()
    friend.goto(link)
    expect(friend.get_by_role("row", name="Ada")).to_contain_text(time)
    assert friend.get_by_role("gridcell").count() == 0
    friend.get_by_role("button", name="Start").tap()
    assert Board(friend).read() == puzzle

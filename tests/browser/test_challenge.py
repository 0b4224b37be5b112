import re

from playwright.sync_api import expect

from solves.challenges import challenge_of
from tests.browser.audit import audit, audit_state
from tests.browser.board import Board
from tests.browser.playing import age
from tests.browser.visitors import WIDEST_NAME, log_in
from tests.factories import PASSWORD, make_player, solve

SHARE_SHEET = "navigator.share = async (data) => { window.shared = data; };"
PLAIN_HTTP = """
delete Navigator.prototype.share;
delete Navigator.prototype.clipboard;
addEventListener("copy", (event) => { window.copied = event.target.value; });
"""


def test_a_challenge_goes_from_the_share_sheet_to_both_results(new_page, live_server, game):
    ada = make_player(WIDEST_NAME)
    result = solve(ada, 252, game).get_absolute_url()
    sender = new_page()
    sender.add_init_script(SHARE_SHEET)
    log_in(sender, live_server, ada)
    sender.goto(result)
    sender.get_by_role("button", name="Share").tap()
    sender.get_by_role("dialog").get_by_role("button", name="Share").tap()
    shared = sender.evaluate("shared")
    assert shared["text"] == "Easy in 4:12. Can you beat it?"
    picture = sender.get_by_role("img", name="A picture to share")
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 1200)

    friend = new_page()
    audit(friend, shared["url"])
    friend.get_by_role("button", name="Start").tap()
    board = Board(friend)
    blanks, race_id = board.blanks(), board.attempt_id
    # The sender filled one cell a second.
    age(board, 10)
    board.reload()
    clock, ghost = friend.evaluate(
        "['clock', 'ghost-count'].map((id) => document.getElementById(id).textContent)"
    )
    assert 10 <= int(ghost) == min(int(clock.partition(":")[2]), len(blanks))
    board.note(blanks[3], 1)
    board.fill(game.answer, blanks[:3])
    expect(friend.get_by_role("progressbar", name="You")).to_have_js_property("value", 3)
    board.wait_until_saved()
    age(board, 300)
    board.reload()
    expect(friend.locator("#ghost-count")).to_have_text("✓ 4:12")
    board.press("Count the break")
    audit_state(friend, one_screen=True)
    board.type_in(game.answer, blanks[3:])
    board.wait_for_result()
    time = friend.locator(".time.huge").inner_text()

    friend.get_by_role("link", name="Sign up").tap()
    friend.locator("[name=username]").fill("Bob")
    friend.locator("[name=password1]").fill(PASSWORD)
    friend.get_by_role("button", name="Sign up").tap()
    expect(friend.locator(".duel .time")).to_have_text([time, "4:12"])
    expect(friend.locator(".verdict")).to_have_text(re.compile("You lost by"))
    audit_state(friend)
    for url in (result, shared["url"]):
        audit(sender, url)
        expect(sender.locator(".duel .racer")).to_have_text(["You", "Bob"])
        expect(sender.locator(".duel .time")).to_have_text(["4:12", time])
    sender.get_by_role("link", name="Replay").nth(1).tap()
    sender.wait_for_url(f"**/replay/{race_id}/")


def test_without_a_share_sheet_the_link_is_copied_with_its_line(page, live_server, player, game):
    link = live_server.url + challenge_of(solve(player, 252, game)).get_absolute_url()
    page.add_init_script(PLAIN_HTTP)
    page.goto(link)
    page.get_by_role("button", name="Copy").tap()
    assert page.evaluate("copied") == f"Easy in 4:12. Can you beat it? {link}"
    expect(page.get_by_label("Link to share")).to_have_value(link)
    expect(page.get_by_role("button", name="Share")).to_be_hidden()

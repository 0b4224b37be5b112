"""A daily's result on a small phone, and its text on the way to a chat."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from solves.play.start import start_daily
from tests.browser.audit import audit, audit_state
from tests.browser.visitors import log_in
from tests.clock import at
from tests.factories import complete, solve

PLAIN_HTTP = """
delete Navigator.prototype.share;
delete Navigator.prototype.clipboard;
addEventListener("copy", (event) => { window.copied = event.target.value; });
"""
IS_UNCOVERED = """element => {
    const {left, bottom, width} = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, bottom - 2));
}"""


def test_a_dailys_result_fits_a_small_phone_and_is_copied_over_plain_http(
    page, live_server, player
):
    solve(player, 400)
    for days_ago in (1, 0):
        with at(timezone.now() - timedelta(days=days_ago)):
            attempt = complete(start_daily(player, "easy", timezone.localdate())[0], 252 + days_ago)
    page.add_init_script(PLAIN_HTTP)
    log_in(page, live_server, player)
    audit(page, attempt.get_absolute_url())
    share = page.get_by_role("button", name="Share")
    streak = page.get_by_role("definition").filter(has_text="1 → 2")
    grid = page.get_by_role("table", name="The answer")
    for essential in (grid, streak, page.get_by_role("button", name="Next puzzle"), share):
        assert essential.evaluate(IS_UNCOVERED)
    expect(page.get_by_role("img", name="A picture to share")).to_be_hidden()

    page.emulate_media(reduced_motion="reduce")
    assert streak.locator(".now").evaluate("one => getComputedStyle(one).animationName") == "none"
    share.tap()
    audit_state(page)
    page.get_by_role("button", name="Copy").tap()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    lines = page.evaluate("copied").split("\n")
    link = f"{live_server.url}/daily/?date={attempt.day}"
    assert (lines[1], *lines[3:]) == ("Easy · 4:12", "🔥 2 days in a row", link)

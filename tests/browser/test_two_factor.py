from playwright.sync_api import expect

from tests import factories
from tests.authenticator import app_code
from tests.browser.audit import audit
from tests.browser.visitors import log_in


def test_a_player_sets_it_up_and_logs_in_with_each_kind_of_code(page, live_server):
    def press(name):
        page.get_by_role("button", name=name, exact=True).tap()

    def turn_on(code):
        page.get_by_label("Password", exact=True).fill(factories.PASSWORD)
        page.get_by_label("Code from the app").fill(code)
        with page.expect_navigation():
            press("Turn on")

    def log_in_again():
        page.goto("/accounts/")
        press("Log out")
        page.get_by_role("link", name="Log in").first.tap()
        page.get_by_label("Username").fill("Ada")
        page.get_by_label("Password", exact=True).fill(factories.PASSWORD)
        press("Log in")
        expect(page.get_by_role("heading", name="Enter your code")).to_be_visible()

    def enter(code):
        page.get_by_label("Code").fill(code)
        page.keyboard.press("Enter")
        expect(page.get_by_role("link", name="Ada")).to_be_visible()

    log_in(page, live_server, factories.make_player("Ada", password=factories.PASSWORD))
    audit(page, "/accounts/two-factor/")
    key = page.locator("main code").inner_text()
    turn_on("1")
    expect(page.get_by_label("Code from the app")).to_be_in_viewport()
    turn_on(app_code(key))
    expect(page.get_by_text("Two-factor log-in is on.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the codes").tap()
    codes = download.value.path().read_text().splitlines()
    assert codes == page.locator("main code").all_inner_texts()
    for path in ("", "codes/", "codes/new/", "off/"):
        audit(page, f"/accounts/two-factor/{path}")
    audit(page, "/accounts/reauthenticate/")

    log_in_again()
    audit(page, "/accounts/login/code/")
    enter(app_code(key, seconds_ahead=30))
    log_in_again()
    page.get_by_label("Code").fill("1")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.go_back()
    enter(codes[0])

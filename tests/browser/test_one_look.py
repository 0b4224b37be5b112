"""The admin and the API's reference look like the rest of the site."""

import pytest
from playwright.sync_api import expect

from accounts.preferences import change_preferences
from front.models import Site
from tests.browser.audit import audit, audit_state
from tests.browser.visitors import log_in

LOOK = """link => {
    const style = getComputedStyle(link);
    return [style.color, style.colorScheme, document.querySelector("[rel=icon]").href];
}"""


@pytest.fixture
def staff_page(page, live_server, curator):
    log_in(page, live_server, curator)
    return page


@pytest.mark.parametrize(
    ("device", "setting"),
    [("light", "system"), ("dark", "system"), ("dark", "light"), ("light", "dark")],
)
def test_the_admin_has_the_sites_name_icon_and_theme(staff_page, curator, device, setting):
    Site.objects.create(name="Nine")
    change_preferences(curator, {"theme": setting})
    staff_page.emulate_media(color_scheme=device)
    staff_page.goto("/accounts/")
    of_the_site = staff_page.get_by_role("link", name="Change password").evaluate(LOOK)
    staff_page.goto("/admin/")
    assert staff_page.get_by_role("link", name="Level rules").evaluate(LOOK) == of_the_site
    expect(staff_page.get_by_role("link", name="Nine")).to_be_visible()
    expect(staff_page.get_by_role("link", name="Back to the site")).to_have_attribute("href", "/")


def test_the_admins_first_page_is_accessible(staff_page):
    audit(staff_page, "/admin/")


def test_the_reference_is_accessible_and_can_send_a_call(staff_page, game):
    staff_page.goto("/api/docs/")
    staff_page.get_by_role("button", name="Start a game (201)").click()
    call = staff_page.locator(".opblock.is-open")
    expect(call).to_contain_text("unknown_game")
    expect(call).to_contain_text("Bearer <token>")
    audit_state(staff_page)
    call.get_by_role("button", name="Try it out").click()
    call.get_by_role("button", name="Execute").click()
    expect(call.locator(".live-responses-table")).to_contain_text('"status": "playing"')

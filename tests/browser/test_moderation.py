from playwright.sync_api import expect

from tests import factories
from tests.browser.visitors import WIDEST_NAME, log_in


def test_a_report_leads_to_a_ban_and_back(new_page, live_server, player, curator, game):
    factories.solve(factories.make_player(WIDEST_NAME), 200)
    page = new_page()
    log_in(page, live_server, player)
    page.goto("/leaderboards/")
    page.get_by_role("link", name="Report a name or a time").click()
    page.get_by_role("group", name="A player’s name").get_by_role("radio").check()
    page.get_by_label("What is wrong?").fill("<img src=x> is all it shouts")
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_text("An admin will look at it.")).to_be_visible()
    row = page.get_by_role("row", name=WIDEST_NAME)
    expect(row).to_be_visible()

    admin = new_page(viewport={"width": 360, "height": 640})
    log_in(admin, live_server, curator)
    admin.goto("/admin/curation/report/")
    card = admin.get_by_role("article", name=WIDEST_NAME)
    expect(card).to_contain_text("<img src=x> is all it shouts")
    assert admin.evaluate("document.documentElement.scrollWidth") <= 360
    assert min(one.bounding_box()["height"] for one in card.get_by_role("button").all()) >= 44
    card.get_by_role("button", name="Ban").click()
    expect(admin.get_by_text("There are no reports here.")).to_be_visible()
    page.reload()
    expect(row).to_have_count(0)

    admin.get_by_role("link", name="Settled").click()
    card.get_by_role("button", name="Lift the ban").click()
    expect(admin.get_by_text("is no longer banned.")).to_be_visible()
    page.reload()
    expect(row).to_be_visible()

from playwright.sync_api import expect


def test_choosing_another_variant_keeps_what_was_filled_in(page):
    page.goto("/print/")
    page.get_by_label("Title").fill("三年级 & <b>")
    page.get_by_role("spinbutton", name="Pages").fill("12")
    page.get_by_label("Level").select_option("hard")
    page.get_by_label("Answers").check()
    page.get_by_role("link", name="Killer").click()
    expect(page.get_by_role("link", name="Killer")).to_have_attribute("aria-current", "true")
    expect(page.get_by_label("Title")).to_have_value("三年级 & <b>")
    expect(page.get_by_role("spinbutton", name="Pages")).to_have_value("12")
    expect(page.get_by_label("Level")).to_have_value("hard")
    expect(page.get_by_label("Answers")).to_be_checked()
    expect(page.get_by_label("A line for a name")).not_to_be_checked()

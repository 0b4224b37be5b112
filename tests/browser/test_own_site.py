from playwright.sync_api import expect

from front.models import MAX_NAME_LENGTH, Page, Site


def test_the_longest_name_and_a_hosts_page_fit_a_small_phone(page):
    Site.objects.create(name="W" * MAX_NAME_LENGTH, contact="https://example.org/" + "w" * 150)
    Page.objects.create(kind="privacy", language="en", text="# Ours\n\n<script>oops()</script>")
    page.goto("/accounts/signup/")
    page.get_by_role("main").get_by_role("link", name="Privacy").click()
    expect(page.get_by_text("<script>oops()</script>")).to_be_visible()
    expect(page.get_by_role("banner").get_by_role("link", name="Log in")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 320

"""The audit itself: each kind of fault fails it."""

import pytest

from tests.browser.audit import audit, audit_state, layout_problems

ADD_CSS = """css => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets = [sheet];
}"""
FAULTS = """
@media (prefers-color-scheme: dark) { h1 { color: #222 !important } }
@media (width: 768px) { main { min-width: 800px } }
@media (height: 900px) { main { min-height: 2000px } }
"""


def test_the_audit_names_each_fault_with_its_size_and_theme(page):
    page.goto("/accounts/password/reset/")
    page.evaluate(ADD_CSS, FAULTS)
    page.evaluate("document.querySelector('img').removeAttribute('alt')")
    with pytest.raises(AssertionError) as failure:
        audit_state(page, one_screen=True)
    report = str(failure.value)
    assert "light: image-alt" in report
    assert "dark: color-contrast at h1" in report
    assert "light: color-contrast" not in report
    assert "768x1024: scrolls sideways" in report
    assert "390x844: scrolls sideways" not in report
    assert "1440x900: scrolls down" in report


def test_the_audit_sees_a_page_that_is_too_wide_only_in_chinese(page):
    css = "main:lang(zh) { min-width: 350px }"
    page.add_init_script(f"({ADD_CSS})({css!r})")
    with pytest.raises(AssertionError, match="zh-hans, 320x568: scrolls sideways") as failure:
        audit(page, "/accounts/password/reset/")
    assert "en, 320x568" not in str(failure.value)


@pytest.mark.parametrize("url", ["/nowhere/", "/accounts/"])
def test_the_audit_does_not_pass_an_error_or_the_log_in_form_for_the_page_asked_for(page, url):
    with pytest.raises(AssertionError, match=url):
        audit(page, url)


def test_the_audit_sees_text_that_only_a_large_font_cuts_or_overlaps(page):
    page.goto("/accounts/password/reset/")
    unwrapped = ".brand bdi { display: inline; overflow: visible; white-space: nowrap }"
    page.evaluate(ADD_CSS, unwrapped)
    # Room for the name at its usual size, whichever font draws it, and not at twice that.
    width = page.locator(".brand").bounding_box()["width"] + 4
    page.evaluate(
        ADD_CSS,
        f"h1 {{ height: 30px }} .brand {{ width: {width}px; overflow: hidden }} {unwrapped}",
    )
    report = "\n".join(layout_problems(page))
    assert "32 px font" in report
    assert "overlaps" in report
    assert '"sudokusite" does not fit' in report


def test_the_audit_sees_small_text_even_where_a_drawing_shrinks_it(page):
    page.goto("/learn/x_wing/")
    page.evaluate(ADD_CSS, "h1 { font-size: 11px } .diagram .label { font-size: 14px }")
    report = "\n".join(layout_problems(page))
    assert '1440x900: "X-Wing" in h1 is 11.0 px' in report
    assert "in text is 7." in report

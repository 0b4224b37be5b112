"""The fixtures notice what they promise to, or every other browser test would be weaker."""


def test_uncaught_errors_and_policy_violations_are_noticed(page, page_errors):
    page.goto("/")
    with page.context.expect_event("weberror"):
        page.evaluate("setTimeout(() => { throw new Error('lost'); })")
    with page.context.expect_event("weberror"):
        page.evaluate("document.body.setAttribute('style', 'color: red')")
    uncaught, violation = page_errors
    assert "lost" in uncaught
    assert "CSP: style-src" in violation
    page_errors.clear()

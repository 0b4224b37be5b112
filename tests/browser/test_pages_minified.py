"""The browser reads a minified style sheet as it reads the source."""

from django.conf import settings
from rcssmin import cssmin

from sudokusite.storage import with_imports

# The browser keeps a value with var() as it is written, so spaces that mean nothing are dropped.
READ_RULES = r"""(source) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(source);
    const tidy = (value) => value.replace(/\s+/g, " ").replace(/([(,]) | ([),])/g, "$1$2");
    const read = (rule) => [
        rule.selectorText ?? rule.conditionText?.replace(/([:,]) /g, "$1") ??
            rule.keyText ?? rule.name,
        tidy(tidy(rule.style?.cssText ?? "")),
        [...(rule.cssRules ?? [])].map(read),
    ];
    return [...sheet.cssRules].map(read);
}"""


def test_every_minified_style_sheet_has_the_rules_of_its_source(browser):
    ours = [with_imports(path) for path in settings.BASE_DIR.glob("static/css/**/*.css")]
    assert ours
    with browser.new_page() as page:
        for source in ours:
            rules = page.evaluate(READ_RULES, source)
            assert rules
            assert page.evaluate(READ_RULES, cssmin(source)) == rules

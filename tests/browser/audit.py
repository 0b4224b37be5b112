"""What every player's page must pass: WCAG 2.2 AA in both themes, no sideways scroll, and no text
cut off or overlapping when the browser's font is twice its usual size. No text is under 12 px.
"""

import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from django.conf import settings

from tests.browser.fonts import reference_fonts
from tests.servers import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SIZES = [(320, 568), (568, 320), (390, 844), (768, 1024), (1440, 900)]
PHONE, DESKTOP = SIZES[0], SIZES[-1]
LARGE_FONT_PX, LARGE_FONT_SCREEN = 32, (360, 640)
TEXT_FAULTS = Path(__file__).with_name("text-faults.js").read_text(encoding="utf-8")
SMALL_TEXT = Path(__file__).with_name("small-text.js").read_text(encoding="utf-8")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The markup is the same in every theme and size, so only the first pass needs every rule.
AXE_PASSES = [
    (PHONE, "light", {"type": "tag", "values": WCAG_22_AA}),
    (PHONE, "dark", {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}),
    (DESKTOP, "light", {"type": "rule", "values": ["target-size", "scrollable-region-focusable"]}),
]
RUN_AXE = """async runOnly => {
    // Halfway through a fade, a colour is neither theme's.
    for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
    // axe judges no contrast over a pattern, and takes what is scrolled under the bar for hidden.
    const plain = new CSSStyleSheet();
    plain.replaceSync(`body { background-image: none !important }
        .sections { position: static !important }`);
    document.adoptedStyleSheets.push(plain);
    const {violations} = await axe.run({runOnly, preload: false, resultTypes: ["violations"]});
    document.adoptedStyleSheets.pop();
    return violations.flatMap(({id, nodes}) => nodes.slice(0, 5).map(
        node => `${id} at ${node.target}: ${node.failureSummary.replace(/\\s+/g, " ")}`));
}"""
MEASURE = """() => {
    const {scrollWidth, scrollHeight} = document.documentElement;
    const dialogs = [...document.querySelectorAll("dialog[open]")];
    return [scrollWidth, scrollHeight, dialogs.some(each => each.scrollWidth > each.clientWidth)];
}"""


def audit(page, url, status=200):
    """Load the page in Chinese, then in English, where it stays."""
    problems = []
    for language, find in [("zh-hans", layout_problems), ("en", _problems)]:
        set_language(page, language)
        response = page.goto(url)
        assert (response.status, response.request.redirected_from) == (status, None), url
        assert page.locator("html").get_attribute("lang") == language
        problems += [f"{language}, {problem}" for problem in find(page)]
    _require_none(page, problems)


def audit_state(page, *, one_screen=False):
    """The page as it is now, in its own language. With `one_screen`, it may not scroll at all."""
    _require_none(page, _problems(page, one_screen=one_screen))


def set_language(page, language):
    """Takes effect at the next request."""
    hosts = ["localhost", "127.0.0.1"]
    cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "path": "/"}
    page.context.add_cookies([cookie | {"domain": host} for host in hosts])


def layout_problems(page, *, one_screen=False):
    if not reference_fonts():
        pytest.skip("Layouts are measured in DejaVu (fonts-dejavu-core), which is not installed")
    before = page.viewport_size
    # Scripts join sentences too. The server's own pages are in test_plain_words.py.
    problems = re.findall(".{,9}[。！？] +[^ ]", page.locator("body").inner_text())
    for width, height in SIZES:
        problems += _scrolling(page, (width, height), one_screen)
        problems += [f"{width}x{height}: {each}" for each in page.evaluate(SMALL_TEXT)]
    with browser_font(page, LARGE_FONT_PX):
        found = _scrolling(page, LARGE_FONT_SCREEN, one_screen) + text_faults(page)
        problems += [f"{LARGE_FONT_PX} px font, {each}" for each in found]
    page.set_viewport_size(before)
    return problems


@contextmanager
def browser_font(page, pixels):
    """Change the default font size, as Chromium's own settings page does."""
    session = page.context.new_cdp_session(page)

    def set_size(size):
        sizes = {"standard": size, "fixed": size * 13 // 16}
        session.send("Page.setFontSizes", {"fontSizes": sizes})
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{size}px"

    set_size(pixels)
    yield
    set_size(16)
    session.detach()


def text_faults(page):
    # A board sizes its text in the frame that follows a change of its own size.
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.evaluate(TEXT_FAULTS)


def _scrolling(page, size, one_screen):
    width, height = size
    page.set_viewport_size({"width": width, "height": height})
    wide, tall, dialog_scrolls = page.evaluate(MEASURE)
    problems = []
    if wide > width:
        problems.append(f"{width}x{height}: scrolls sideways by {wide - width} px")
    if dialog_scrolls:
        problems.append(f"{width}x{height}: a dialog scrolls sideways")
    if one_screen and tall > height:
        problems.append(f"{width}x{height}: scrolls down by {tall - height} px")
    return problems


def _axe_problems(page):
    if not page.evaluate("'axe' in window"):
        # Evaluated, since the CSP refuses a script tag.
        page.evaluate(f"() => {{{_axe_source()}\n}}")
    problems = []
    before = page.viewport_size
    for (width, height), theme, rules in AXE_PASSES:
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=theme)
        problems += [f"{width}x{height}, {theme}: {each}" for each in page.evaluate(RUN_AXE, rules)]
    page.set_viewport_size(before)
    return problems


@cache
def _axe_source():
    if not AXE.exists():
        pytest.skip("axe-core is not installed; `npm ci` installs it")
    return AXE.read_text(encoding="utf-8")


def _problems(page, *, one_screen=False):
    return layout_problems(page, one_screen=one_screen) + _axe_problems(page)


def _require_none(page, problems):
    assert not problems, "\n".join([page.url, *problems])

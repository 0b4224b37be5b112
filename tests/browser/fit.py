"""Whether the play page fits its screen."""

from tests.browser.audit import text_faults

SHORT = [(320, 453), (412, 420), (320, 400), (360, 547), (375, 548), (500, 420), (480, 320)]
SHORT += [(568, 260), (640, 300)]
MISPLACED = """() => {
    const parts = [...document.querySelectorAll("#play :is(button, a.icon, #board, #ghost)")]
        .filter(node => node.checkVisibility() && !node.closest(".words"))
        .map(node => [node.id || node.ariaLabel || node.textContent, node.getBoundingClientRect()]);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return parts.filter(([, box]) =>
        box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
        || Math.min(box.width, box.height) < (box.width > 200 ? 18 : 24)
        || parts.some(([, other]) => other !== box && overlap(box, other))
    ).map(([name]) => name);
}"""
PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


def require_fit(page, sizes):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found = page.evaluate(PAGE_SIZE), page.evaluate(MISPLACED), text_faults(page)
        assert found == ([width, height], [], []), (width, height)
        digit, count = (
            page.locator(f"[data-digit='1'] {tag}").bounding_box() for tag in ("b", "small")
        )
        # Side by side, they would read as one number.
        assert count["y"] >= digit["y"] + digit["height"] - 1 if digit else not count
        assert page.locator("#board").bounding_box()["width"] >= min(width, height) / 2

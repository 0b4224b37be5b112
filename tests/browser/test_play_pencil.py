"""Corner marks and colours, as a player makes and sees them."""

import re
from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit_state
from tests.browser.board import Board
from tests.browser.fit import SHORT, require_fit
from tests.browser.playing import saved
from tests.browser.settings import switch
from tests.browser.taps import WATCH_CELLS

COLOURS = ["yellow", "green", "orange", "blue", "pink", "purple"]
# The pixels inside each box of a screenshot.
PIXELS = """async ([bytes, boxes]) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    return boxes.map(({x, y}) => [...pen.getImageData(x + 4, y + 4, 26, 26).data]);
}"""
INKS = """node => ["--ink", "--muted", "--accent", "--danger"].map(name => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.fillStyle = getComputedStyle(node).getPropertyValue(name);
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data];
}).flat()"""


@pytest.fixture
def board(page):
    board = Board.start(page)
    switch(board, "marks")
    expect(page.get_by_role("button", name="Corner")).to_be_visible()
    return board


def expect_name(board, cell, ending):
    expect(board.cell(cell)).to_have_accessible_name(re.compile(rf"column \d, {ending}$"))


def type_at(board, cell, keys):
    board.cell(cell).focus()
    board.page.keyboard.type(keys)


def luminances(pixels):
    linear = [v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in pixels]
    reds, greens, blues = (linear[channel::4] for channel in range(3))
    return [
        0.2126 * red + 0.7152 * green + 0.0722 * blue
        for red, green, blue in zip(reds, greens, blues, strict=True)
    ]


def greys(board, cells):
    boxes = [board.cell(cell).bounding_box() for cell in cells]
    found = board.page.evaluate(PIXELS, [list(board.page.screenshot()), boxes])
    return [luminances(pixels) for pixels in found]


def commonest(values):
    return max(set(values), key=values.count)


def test_marks_are_made_by_touch_and_outlast_the_setting(board, page):
    cell = board.blanks()[0]
    board.note(cell, 1, 2)
    board.press("Corner")
    board.wait_until_saved()
    page.evaluate(WATCH_CELLS)
    board.tap(board.key(7))
    board.press("Colour")
    board.press("4, blue")
    expect(page.locator("#announcer")).to_contain_text("notes 1 2, corner marks 7, blue")
    board.wait_until_saved()
    assert page.evaluate("[...written]") == [cell]
    assert saved(board)["corner"][cell] == [7]

    switch(board, "marks")
    page.wait_for_function("() => !localStorage['sudoku:1:preferences']")
    expect(page.get_by_role("button", name="Colour")).to_be_hidden()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    board.reload()
    assert [url for url in fetched if re.search(r"/pencil\.", url)] == []
    expect_name(board, cell, "notes 1 2, corner marks 7, blue")
    expect(board.cell(cell)).to_have_attribute("data-corner", re.compile("^7"))
    expect(board.cell(cell)).to_have_css("background-color", "rgb(142, 200, 251)")
    board.tap_cell(cell)
    for _ in range(3):
        board.press("Erase")
    expect_name(board, cell, "empty")


def test_keys_mark_the_cells_that_clicks_gathered(board, page):
    first, second, third, dropped = board.blanks()[:4]
    board.cell(first).click()
    clicks = [(second, "Control"), (dropped, "Meta"), (third, "Shift"), (dropped, "Control")]
    for cell, modifier in clicks:
        board.cell(cell).click(modifiers=[modifier])
    page.keyboard.type("c53k27")
    expect(board.status).to_contain_text("keys 1 to 6")
    for cell in (first, second, third):
        expect_name(board, cell, "empty, corner marks 3 5, green")
    expect_name(board, dropped, "empty")
    page.keyboard.press("Delete")
    expect_name(board, second, "empty, corner marks 3 5")
    page.keyboard.type("un4")
    expect_name(board, second, "notes 4, corner marks 3 5, green")


def test_digit_first_marks_cells_and_a_double_tap_counts_once(board, page):
    first, second, third = board.blanks()[:3]
    board.press("Digit first")
    board.tap(board.key(5))
    # The test sets the time between two taps, so that a busy machine cannot stretch it.
    page.evaluate("() => { window.now = performance.now(); performance.now = () => now }")

    def tap_twice(cell, apart_ms):
        board.tap_cell(cell)
        page.evaluate(f"now += {apart_ms}")
        board.tap_cell(cell)

    tap_twice(first, 450)
    tap_twice(second, 600)
    assert (board.read()[first], board.read()[second]) == ("5", "0")
    board.press("Corner")
    tap_twice(second, 150)
    board.press("Colour")
    board.press("6, purple")
    tap_twice(second, 150)
    expect_name(board, second, "empty, corner marks 5, purple")
    board.cell(third).click(modifiers=["Shift"])
    expect_name(board, third, "empty")
    board.press("1, yellow")
    expect_name(board, second, "empty, corner marks 5, yellow")
    expect_name(board, third, "empty, yellow")


def test_colours_differ_in_greyscale_and_keep_digits_readable_in_both_themes(board, page):
    cells = board.blanks()[:6]
    page.keyboard.press("k")
    for colour, cell in enumerate(cells, 1):
        type_at(board, cell, str(colour))
        expect_name(board, cell, f"empty, {COLOURS[colour - 1]}")
    board.cell(80).focus()

    def shade(shaded):
        for cell in cells:
            board.cell(cell).evaluate("(node, on) => node.classList.toggle('peer', on)", shaded)
        return greys(board, cells)

    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        plain, shaded = shade(False), shade(True)
        lightness = [116 * commonest(cell) ** (1 / 3) - 16 for cell in plain]
        assert all(one - other >= 4 for one, other in pairwise(lightness)), (theme, lightness)
        patterns = [[abs(grey / commonest(cell) - 1) > 0.1 for grey in cell] for cell in plain]
        for one, other in combinations(patterns, 2):
            assert sum(a != b for a, b in zip(one, other, strict=True)) > len(one) / 8, theme
        for before, after in zip(plain, shaded, strict=True):
            assert sum(after) < 0.9 * sum(before), theme
        for ink in luminances(board.cell(cells[0]).evaluate(INKS)):
            pairs = [sorted([ink, grey]) for cell in plain + shaded for grey in set(cell)]
            assert min((light + 0.05) / (dark + 0.05) for dark, light in pairs) >= 4.5, theme


def test_the_tools_fit_a_small_phone_and_pass_the_audit_at_the_largest_sizes(board, page):
    for name in ("digit_size", "note_size"):
        page.locator(f"[name={name}][value=large]").dispatch_event("click")
    type_at(board, board.blanks()[0], "n123456789c123456789k6")
    for width, height in [(320, 568), (568, 320)]:
        page.set_viewport_size({"width": width, "height": height})
        assert board.cell(0).bounding_box()["width"] >= 34
        keys = page.locator("#controls").get_by_role("button").all()
        boxes = [key.bounding_box() for key in keys]
        assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    audit_state(page, one_screen=True)
    page.keyboard.press("c")
    require_fit(page, SHORT)

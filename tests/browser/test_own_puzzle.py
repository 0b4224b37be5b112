import re
from base64 import b64encode
from io import BytesIO
from urllib.parse import parse_qsl, urlencode, urlsplit

from PIL import Image
from playwright.sync_api import expect

from games.models import Game
from solves.models import Attempt
from tests.browser.audit import audit, audit_state, layout_problems, set_language
from tests.browser.board import Board
from tests.browser.own import OwnPage
from tests.budgets import busy_once
from tests.formats.links import CLASSIC, link, with_cell
from tests.formats.puzzles import SOLO
from tests.photos.drawing import photo_of

PUZZLE = "001000090028050100000007200000000003950400000100080500003700005000004720000009000"
CLASH = "1" + PUZZLE[1:]
# The 2 in row 2, column 2 was copied as a 3, which clashes with nothing.
TYPO = PUZZLE[:10] + "3" + PUZZLE[11:]
PHOTOS = "**/api/v1/photos/"
HAND_OVER = """async ([type, text, png]) => {
    const data = new DataTransfer();
    if (text) data.setData("text/plain", text);
    if (png) data.items.add(new File([Uint8Array.from(atob(png), c => c.charCodeAt(0))], "a.png"));
    const how = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
    const event = type == "drop" ? new DragEvent(type, how) : new ClipboardEvent(type, how);
    document.activeElement.dispatchEvent(event);
}"""


def hand_over(page, event, text="", picture=b""):
    page.evaluate(HAND_OVER, [event, text, b64encode(picture).decode()])


def misread(route):
    """The site's own reply with a wrong digit and two doubts, which no picture gives for sure."""
    reply = route.fetch(post_data=route.request.post_data_buffer)
    route.fulfill(json=reply.json() | {"puzzle": TYPO, "doubtful": [10, 50, 70]})


def test_a_puzzle_is_typed_on_one_screen_and_played(page):
    audit(page, "/own/")
    assert layout_problems(page, one_screen=True) == []
    own = OwnPage(page)
    assert own.cell(0).bounding_box()["width"] >= 30
    assert own.key(1).bounding_box()["height"] >= 44
    for key in "0011":
        own.tap(own.key(key))
    assert own.marked("clash") == [2, 3]
    own.press("Erase")
    assert (own.marked("clash"), own.selected()) == ([], 3)
    page.keyboard.type(" .09")
    for key in ["Backspace", "ArrowDown", "ArrowUp"]:
        page.keyboard.press(key)
    page.keyboard.type(PUZZLE[6:])
    own.use()
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/play/*/")
    assert Board(page).read() == PUZZLE


def test_the_digits_outlast_another_size_a_reload_and_a_switch_of_language(page):
    own = OwnPage.open(page)
    own.enter(0, 7)
    page.get_by_role("link", name="6×6").tap()
    expect(own.key(7)).to_be_hidden()
    own.enter(1, 5)
    page.wait_for_url("**/own/?digits=05*")
    own.reload()
    assert own.read() == "05".ljust(36, "0")
    page.get_by_role("link", name="Diagonal").tap()
    own.enter(1, 4)
    with page.expect_event("load"):
        page.get_by_role("button", name="简体中文").tap()
    expect(page.get_by_role("button", name="就用这道题")).to_be_visible()
    assert OwnPage(page).read() == "74".ljust(81, "0")
    expect(page.get_by_role("grid")).to_have_attribute("data-variant", "diagonal")


def test_a_paste_is_drawn_and_its_typo_is_suggested_and_mended(page):
    own = OwnPage.open(page, "/own/?variant=4x4")
    hand_over(page, "paste", SOLO["killer"])
    expect(own.status).to_contain_text("Each dashed cage adds up")
    page.get_by_label("Or paste it").fill(TYPO)
    expect(own.cell(10)).to_have_text("3")
    own.submit()
    expect(own.dialog).to_contain_text("no solution")
    audit_state(page)
    own.press("Row 2, column 2")
    expect(own.cell(10)).to_be_focused()
    page.keyboard.type("2")
    own.use()
    assert Game.objects.get().puzzle == PUZZLE
    page.go_back()
    assert OwnPage(page).read() == PUZZLE


def test_a_links_title_comes_through_a_correction_and_a_reload(page):
    names = {"title": "<b>Fish & chips", "author": "李雷"}
    text = link(with_cell(CLASSIC, value=9, given=True), **names)
    own = OwnPage.open(page, "/own/?" + urlencode({"puzzle": text}))
    expect(own.cell(1)).to_have_text("9")
    own.enter(1, CLASSIC["grid"][0][1].get("value", 0))
    page.wait_for_url(lambda url: "puzzle=" not in url)
    own.reload()
    own.use()
    assert dict(parse_qsl(urlsplit(page.url).query)) == names


def test_without_a_script_a_refused_paste_is_mended_in_its_box(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/own/")
    box, use = page.get_by_label("Or paste it"), page.get_by_role("button", name="Use this puzzle")
    box.fill(CLASH)
    use.click()
    expect(page.get_by_role("alert")).to_contain_text("1 is in row 1 twice")
    expect(box).to_have_value(CLASH)
    box.fill(PUZZLE)
    use.click()
    page.wait_for_url("**/own/*/")


def test_a_reading_is_corrected_beside_its_picture(page):
    set_language(page, "zh-hans")
    own = OwnPage.open(page)
    page.route(PHOTOS, misread)
    own.choose_picture(photo_of(PUZZLE))
    audit_state(page, one_screen=True)
    assert (own.marked(), own.selected()) == ([10, 50, 70], 10)
    expect(own.cell(10)).to_have_accessible_name(re.compile("请核对"))
    own.tap(own.key(2))
    assert (own.marked(), own.selected()) == ([50, 70], 50)
    expect(page.locator("#frame")).to_be_in_viewport(ratio=1)
    page.locator("#confirm").dblclick()
    assert (own.marked(), own.selected()) == ([70], 70)
    own.enter(0, 1)
    own.submit()
    expect(own.dialog).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#picture")).to_be_visible()
    own.enter(0, 0)
    page.wait_for_url("**/own/?digits=0*&doubtful=70")
    own.reload()
    assert (own.marked(), own.selected()) == ([70], 70)
    page.keyboard.press("Enter")
    assert own.marked() == []
    own.use()
    assert Game.objects.get().puzzle == PUZZLE


def test_a_picture_that_fails_or_comes_late_loses_no_digits(page, monkeypatch):
    own = OwnPage.open(page)
    own.enter(0, 7)
    own.choose_file(b"no picture")
    expect(own.status).to_contain_text("cannot open this kind of file")
    with busy_once(page, monkeypatch):
        own.choose_file(photo_of(PUZZLE))
    expect(own.dialog).to_contain_text("The site is busy")
    page.route(PHOTOS, lambda route: route.abort(), times=1)
    own.press("Try again")
    expect(own.dialog).to_contain_text("could not reach the site")
    page.route(PHOTOS, lambda _route: None, times=1)
    with page.expect_request(PHOTOS):
        own.press("Try again")
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert own.read() == "7".ljust(81, "0")
    with page.expect_event("requestfailed"):
        own.enter(1, 4)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert own.read() == "74".ljust(81, "0")


def test_a_dropped_picture_of_your_game_asks_first(page):
    puzzle = Board.start(page).read()
    own = OwnPage.open(page)
    # Only its ink is opaque, as in a picture that was copied from a page.
    grey = Image.open(BytesIO(photo_of(puzzle))).convert("L")
    ink, file = Image.new("LA", grey.size), BytesIO()
    ink.putalpha(grey.point(lambda shade: 255 - shade))
    ink.save(file, "PNG")
    hand_over(page, "drop", picture=file.getvalue())
    expect(own.dialog).to_contain_text("counts as help")
    own.press("Close")
    assert not Attempt.objects.get().helped
    hand_over(page, "paste", picture=file.getvalue())
    own.press("Use it as help")
    expect(page.locator("#picture")).to_be_visible()
    assert (own.read(), Attempt.objects.get().helped) == (puzzle, True)
    audit_state(page, one_screen=True)

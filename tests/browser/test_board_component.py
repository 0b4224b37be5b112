"""The board apart from the play page."""

import pytest
from playwright.sync_api import expect

MAKE_BOARDS = """async () => {
    const folder = "/static/js/board";
    const { Board } = await import(`${folder}/board.js`);
    const { Geometry } = await import(`${folder}/geometry.js`);
    const { pointerInput } = await import(`${folder}/pointer.js`);
    const { keyboardInput } = await import(`${folder}/keyboard.js`);
    const jigsaw = new Geometry(4, [..."0001201122312333"].map(Number));
    const boxes = new Geometry(6, [..."000111000111222333222333444555444555"].map(Number));
    const geometries = { small: jigsaw, large: boxes };
    document.body.replaceChildren();
    window.boards = {};
    for (const [name, geometry] of Object.entries(geometries)) {
        const element = document.body.appendChild(document.createElement("div"));
        element.setAttribute("aria-label", name);
        element.style.width = "240px";
        const words = { empty: "{row},{column}", entered: "{digit}", clash: "{cell} clashes" };
        const inputs = [pointerInput, keyboardInput];
        boards[name] = new Board(element, geometry, { inputs, words });
    }
}"""
DRAW_CIRCLE = """async () => {
    const { svgElement } = await import("/static/js/lib/dom.js");
    boards.large.layer.append(svgElement("circle", { cx: 2.5, cy: 1.5, r: 0.5 }));
}"""
# A board with every input, which hears keys from the whole page.
MAKE_FULL_BOARD = """async () => {
    const folder = "/static/js/board";
    const { Board } = await import(`${folder}/board.js`);
    const { pointerInput } = await import(`${folder}/pointer.js`);
    const { keyboardInput } = await import(`${folder}/keyboard.js`);
    window.presses = 0;
    window.board = new Board(grid, undefined, {
        inputs: [pointerInput, keyboardInput],
        keysFrom: document,
        onPress: () => presses++,
    });
}"""
PRESS = 'board.cells[3].dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }))'
MAKE_ELEMENT = """async () => {
    await import("/static/js/board/board.js");  // Its modules have listeners of their own.
    window.grid = document.createElement("div");
    document.body.replaceChildren(grid);
}"""
RESIZE_GRID = """async () => {
    const cell = () => grid.style.getPropertyValue("--cell");
    const before = cell();
    grid.style.width = `${grid.offsetWidth - 45}px`;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return cell() !== before;
}"""


@pytest.fixture
def page(page):
    page.goto("/how-to-play/")
    page.add_style_tag(url="/static/css/board.css")
    return page


@pytest.fixture
def grids(page):
    page.evaluate(MAKE_BOARDS)
    return [page.get_by_role("grid", name=name) for name in ("small", "large")]


def test_two_boards_of_different_sizes_each_take_their_own_input(page, grids):
    small, large = (grid.get_by_role("gridcell") for grid in grids)
    small.nth(2).tap()
    for key in ["3", "6", "ArrowDown", "ArrowLeft", "3"]:
        page.keyboard.press(key)
    large.nth(35).tap()
    page.keyboard.press("6")
    assert small.all_inner_texts() == ["", "", "3", "", "", "3", *[""] * 10]
    assert large.all_inner_texts() == [*[""] * 35, "6"]
    # The two threes share only their irregular region.
    expect(small.nth(2)).to_have_accessible_name("3 clashes")
    expect(large.nth(7)).to_have_accessible_name("2,2")
    expect(page.get_by_role("gridcell", selected=True)).to_have_count(2)


def test_borders_follow_the_regions_and_a_drawing_lies_over_its_cell(page, grids):
    small, large = grids
    borders = small.locator(".borders").get_attribute("d")
    assert ("M3 0v1" in borders, "M2 0v1" in borders, "M0 1h1" in borders) == (True, False, True)
    page.evaluate(DRAW_CIRCLE)
    cell = large.get_by_role("gridcell").nth(8)
    assert large.locator("circle").bounding_box() == pytest.approx(cell.bounding_box(), abs=0.5)
    cell.tap()
    expect(cell).to_have_attribute("aria-selected", "true")


def listeners(page):
    """The types of all the page's listeners, as the browser's debugger lists them."""
    debugger = page.context.new_cdp_session(page)
    found = []
    for name in ("window", "document"):
        target = debugger.send("Runtime.evaluate", {"expression": name})["result"]["objectId"]
        reply = debugger.send("DOMDebugger.getEventListeners", {"objectId": target, "depth": -1})
        found += [listener["type"] for listener in reply["listeners"]]
    return sorted(found)


def test_a_destroyed_board_leaves_no_listener_observer_or_timer(page):
    page.evaluate(MAKE_ELEMENT)
    before = listeners(page)
    page.evaluate(MAKE_FULL_BOARD)
    assert page.evaluate(RESIZE_GRID)
    assert {"keydown", "pointerdown", "touchend"} <= set(listeners(page))

    page.evaluate(f"{PRESS}, board.destroy()")
    assert listeners(page) == before
    assert not page.evaluate(RESIZE_GRID)
    page.wait_for_timeout(600)  # The press would have become a hold.
    assert page.evaluate("presses") == 0

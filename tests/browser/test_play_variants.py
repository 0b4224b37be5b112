"""Each variant on the play page of a small phone."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from games.engine.formats.solo import find_ids
from games.variants import RULES
from solves.models import Attempt
from tests import factories
from tests.browser.audit import audit_state
from tests.browser.board import Board
from tests.browser.playing import attempt_of

KEEP_COPIES = "navigator.clipboard.writeText = async (text) => { window.copied = text; }; 0"
TYPE_ALL = """moves => moves.forEach(([cell, key]) => {
    const node = document.querySelectorAll("[role=gridcell]")[cell];
    node.focus();
    node.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
})"""


def open_game(page, variant):
    game = factories.make_game(variant=variant)
    page.goto(game.get_absolute_url())
    page.get_by_role("main").get_by_role("button").first.click()
    return Board(page), game


@pytest.mark.parametrize(
    ("variant", "first_cell"),
    [
        ("6x6", "box 1$"),
        ("diagonal", "box 1, on the diagonal from the top left$"),
        ("jigsaw", "region 1$"),
        ("killer", r"box 1, in a cage of sum \d+: R1C1"),
    ],
)
def test_a_variant_is_played_to_the_end_and_replayed(page, variant, first_cell):
    board, game = open_game(page, variant)
    expect(page.get_by_text(str(RULES[variant]))).to_be_visible()
    expect(board.cell(0)).to_have_accessible_name(re.compile(first_cell))
    keys = page.locator("[data-digit]")
    expect(keys).to_have_count(game.geometry.size)
    assert board.cell(1).bounding_box()["width"] >= 34
    assert min(keys.last.bounding_box()[side] for side in ("width", "height")) >= 44
    assert page.evaluate("document.documentElement.scrollHeight") == 568

    *others, last = board.blanks()
    page.evaluate(TYPE_ALL, [(cell, game.answer[cell]) for cell in others])
    board.enter(last, game.answer[last])
    board.wait_for_result()
    attempt = attempt_of(board)
    assert attempt.status == "solved"

    assert page.goto(f"/{'review' if variant == 'jigsaw' else 'replay'}/{attempt.pk}/").ok
    expect(board.cell(0)).to_have_accessible_name(re.compile(first_cell))


def test_a_4x4_takes_no_digit_above_four_and_is_solved_by_hints_alone(page):
    board, game = open_game(page, "4x4")
    board.type_in("5" * 16, board.blanks()[:1])
    assert board.read() == game.puzzle
    for left in range(game.blanks, 0, -1):
        page.keyboard.press("h")
        if left == game.blanks:
            board.press("Use help")
        expect(page.get_by_role("button", name="Show why")).to_be_visible()
        for _stage in range(3):
            page.keyboard.press("h")
    board.wait_for_result()
    assert attempt_of(board).board == game.answer


def test_a_killer_lists_combinations_marks_a_wrong_sum_and_hides_both_in_a_pause(page):
    board, game = open_game(page, "killer")
    cage = next(
        cage
        for cage in game.geometry.cages
        if len(cage.cells) == 2 and all(game.puzzle[cell] == "0" for cell in cage.cells)
    )
    first, second = cage.cells
    pair = sorted(game.answer[cell] for cell in cage.cells)
    combinations = page.locator("#combinations")
    board.enter(first, game.answer[first])
    expect(combinations).to_have_text(f"{cage.sum} = {' + '.join(pair)}")
    board.enter(second, min(set("123") - set(pair)))
    expect(combinations).to_contain_text("can’t add up to")
    expect(board.cell(first)).to_have_accessible_name(re.compile("clashes"))
    audit_state(page, one_screen=True)

    board.press("Pause")
    board.press("Pause")
    expect(combinations).to_be_hidden()
    expect(page.locator(".sums")).to_be_hidden()


def test_a_copied_position_is_read_back_and_a_new_game_keeps_the_variant(page):
    board, game = open_game(page, "killer")
    page.evaluate(KEEP_COPIES)
    board.choose("Copy the board")
    expect(board.status).to_contain_text("The board is copied.")
    (entry,) = find_ids(1, page.evaluate("copied"))
    assert (entry.puzzle, entry.geometry) == (game.puzzle, game.geometry)

    old = page.url
    board.choose(f"New game: {attempt_of(board).level_label}")
    page.wait_for_url(lambda url: "/play/" in url and url != old)
    assert Attempt.objects.filter(variant="killer").count() == 2


def test_a_message_leaves_no_sliver_of_the_combinations_on_a_short_screen(page):
    board, game = open_game(page, "killer")
    blank = board.blanks()[0]
    page.context.set_offline(True)
    board.enter(blank, game.answer[blank])
    expect(page.get_by_text("You are offline.")).to_be_visible()
    expect(page.locator("#combinations")).to_have_css("opacity", "1")
    page.set_viewport_size({"width": 320, "height": 552})
    expect(page.locator("#combinations")).to_have_css("opacity", "0")


def printed(page):
    (sheet,) = PdfReader(BytesIO(page.pdf(format="A4"))).pages
    return "".join(sheet.extract_text().split())


@pytest.mark.parametrize("variant", RULES)
def test_printing_gives_the_grid_alone_and_a_paused_one_stays_covered(page, variant):
    board, game = open_game(page, variant)
    cell = board.blanks()[0]
    board.enter(cell, game.answer[cell])
    board.press("Menu")
    sums = "".join(str(cage.sum) for cage in game.geometry.cages)
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert sorted(printed(page)) == sorted(board.read().replace("0", "") + sums)
    page.emulate_media(media="print")
    assert page.locator("#board").bounding_box()["width"] == pytest.approx(16 / 2.54 * 96, abs=1)
    expect(page.locator("#board")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(media="null")

    board.press("Back to the game")
    board.press("Pause")
    board.press("Pause")
    expect(page.locator("#paused")).to_be_visible()
    assert printed(page) == "PausedTheclockisstopped."

"""Collections in Chromium, at a phone's size."""

from django.utils import timezone
from playwright.sync_api import expect

from game_collections.editing import create_collection
from game_collections.models import MAX_TITLE_LENGTH, Collection
from game_collections.playing import record_play
from games.engine.generator import generate
from tests import factories
from tests.browser.audit import audit
from tests.browser.board import Board
from tests.browser.own import OwnPage
from tests.browser.playing import answer_of
from tests.browser.visitors import WIDEST_NAME, log_in
from tests.photos.drawing import photo_of


def solve_open_board(page):
    board = Board(page)
    board.wait_until_ready()
    board.solve(answer_of(board))


def test_a_photo_is_corrected_named_and_sent_to_a_friend_whose_solve_its_owner_sees(
    new_page, live_server
):
    ada, bo, puzzle = new_page(), new_page(), generate("easy", "newspaper").puzzle
    smudged = next(cell for cell, digit in enumerate(puzzle) if digit != "0")
    own = OwnPage.open(ada)
    own.choose_picture(photo_of(puzzle, tilt=0.05, smudge=(smudged,)))
    assert own.selected() == own.marked()[0] == smudged
    own.enter(smudged, puzzle[smudged])
    own.use()
    ada.get_by_role("link", name="Name and share").tap()
    ada.get_by_label("Title").fill("Saturday’s paper")
    ada.get_by_role("button", name="Get its link").tap()
    expect(ada.get_by_role("heading", name="Who has played")).to_be_visible()

    log_in(bo, live_server, factories.make_player("Bo"))
    bo.goto(ada.get_by_label("Link to share").input_value())
    expect(bo.get_by_role("heading", name="Saturday’s paper")).to_be_visible()
    bo.get_by_role("button", name="Start").tap()
    solve_open_board(bo)
    time = bo.locator(".time.huge").inner_text()

    ada.goto("/me/puzzles/")
    ada.get_by_role("link", name="Saturday’s paper").tap()
    expect(ada.locator("#solvers")).to_contain_text(f"Bo Solved {time}")
    assert Collection.objects.get().games()[0].puzzle == puzzle


def test_a_guest_makes_a_pack_and_plays_through_it(page):
    page.goto("/me/puzzles/")
    page.get_by_role("link", name="Make a collection").tap()
    page.get_by_label("Title").fill("For Sam")
    page.get_by_label("How many").fill("2")
    page.get_by_label("Which kind").select_option("4x4:easy")
    page.get_by_role("button", name="Make the collection").dblclick()
    page.get_by_role("button", name="Start").tap()
    solve_open_board(page)
    page.get_by_role("button", name="Next puzzle: 2 of 2").tap()
    solve_open_board(page)
    page.get_by_role("link", name="That was the last one").tap()
    expect(page.get_by_text("You have solved 2 of 2.")).to_be_visible()
    page.get_by_role("link", name="Add puzzles").tap()
    page.get_by_role("button", name="by typing").tap()
    OwnPage(page).wait_until_ready()
    page.get_by_label("Or paste it").fill(generate("easy", "typed").puzzle)
    OwnPage(page).use()
    page.get_by_role("button", name="Add it to “For Sam”").tap()
    expect(page.get_by_text("You have solved 2 of 3.")).to_be_visible()
    assert Collection.objects.count() == 1


def test_every_page_with_the_widest_words(page, live_server):
    owner, friend = factories.make_player("Olga"), factories.make_player(WIDEST_NAME)
    games = [factories.make_game(variant=kind) for kind in ("classic", "killer", "jigsaw")]
    words = dict.fromkeys(("title", "author", "note"), "W" * MAX_TITLE_LENGTH)
    collection = create_collection(owner, words, games[:2])
    url = collection.get_absolute_url()
    for player in (owner, friend):
        solve = factories.solve(player, 38_888, games[0])
        record_play(solve, collection.code)
    factories.start(owner, games[2])
    Collection.objects.update(featured_at=timezone.now())
    log_in(page, live_server, friend)
    for path in ("/", url, solve.get_absolute_url()):
        audit(page, path)
    log_in(page, live_server, owner)
    for path in (url, f"{url}edit/", f"{url}add/", "/me/puzzles/", f"/own/{games[2].code}/"):
        audit(page, path)

"""Collections in Chromium, at a phone's size."""

from django.utils import timezone
from playwright.sync_api import expect

from game_collections.editing import create_collection
from game_collections.models import MAX_TITLE_LENGTH, Collection
from game_collections.playing import record_play
from tests import factories
from tests.browser.audit import audit
from tests.browser.board import Board
from tests.browser.playing import answer_of
from tests.browser.visitors import WIDEST_NAME, log_in


def solve_open_board(page):
    board = Board(page)
    board.wait_until_ready()
    board.solve(answer_of(board))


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

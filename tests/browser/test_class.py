"""A class in Chromium, from pasted names to its deletion."""

from playwright.sync_api import expect

from accounts.models import Player
from tests import factories
from tests.browser.audit import audit
from tests.browser.board import Board
from tests.browser.playing import answer_of, attempt_of
from tests.browser.visitors import log_in
from tests.classroom import Classroom


def test_a_class_goes_from_pasted_names_through_a_shared_tablet_to_its_end(new_page, live_server):
    teacher, tablet = new_page(), new_page()
    log_in(teacher, live_server, factories.make_player("Ms Hill"))
    teacher.goto("/clubs/")
    teacher.get_by_role("link", name="Make a class").tap()
    teacher.get_by_label("The class’s name").fill("Otters")
    teacher.get_by_label("Pupils’ names").fill("Name\tAge\nSam Ali\t7\nSam Bell\t8")
    teacher.get_by_role("button", name="Make the class").tap()
    expect(teacher.get_by_label("Pupils’ names")).to_have_value("Sam Ali\nSam Bell")
    expect(teacher.get_by_role("alert")).to_contain_text("Check them")
    teacher.get_by_role("button", name="Make the class").press("Enter")
    expect(teacher.get_by_role("img", name="QR code")).to_have_count(2)
    ali, bell = teacher.locator(".card-code").all_inner_texts()
    teacher.get_by_role("link", name="set some work").tap()
    teacher.wait_for_url("**/work/")
    teacher.go_back()
    expect(teacher.get_by_text("Cards are shown only once")).to_be_visible()
    teacher.go_forward()
    teacher.get_by_label("Which kind").select_option("4x4:easy")
    teacher.get_by_role("button", name="Set them").tap()
    teacher.get_by_role("link", name="Now", exact=True).tap()
    tile = teacher.get_by_role("button", name="Sam Ali")
    expect(tile).to_contain_text("Not started")

    tablet.goto(f"/pupil/#{ali}")
    tablet.locator("button[name=game]").first.tap()
    board = Board(tablet)
    board.wait_until_ready()
    answer, (first, second, *_rest) = answer_of(board), board.blanks()
    board.enter(first, answer[first])
    expect(tile).to_contain_text("1 of")
    attempt = attempt_of(board)
    tablet.context.route("**/moves/", lambda route: route.abort())
    board.enter(second, int(answer[second]) % 4 + 1)
    tablet.goto("/")
    tablet.get_by_role("button", name="Not you?").tap()
    tablet.get_by_label("The code on your card").fill(bell.lower())
    tablet.get_by_role("button", name="Log in", exact=True).tap()
    expect(tablet.get_by_role("main")).to_contain_text("Sam Bell")
    tablet.context.unroute("**/moves/")
    tablet.locator("button[name=game]").first.tap()
    board.wait_until_ready()
    assert board.read() == attempt.game.puzzle

    tablet.goto(f"/pupil/#{ali}")
    expect(tablet.get_by_role("main")).to_contain_text("Sam Ali")
    tablet.goto(attempt.get_absolute_url())
    expect(tile).to_contain_text("Wrong: 1")
    tile.tap()
    expect(teacher.locator("#watching td.wrong")).to_have_count(1)

    club, left_open = teacher.url.removesuffix("live/"), teacher
    teacher = left_open.context.new_page()
    teacher.goto(f"{club}members/")
    teacher.get_by_role("link", name="Delete the class").tap()
    expect(teacher.get_by_role("main")).to_contain_text("pupils will be deleted for good")
    teacher.get_by_role("button", name="Delete the class").tap()
    expect(teacher.get_by_text("The class has been deleted.")).to_be_visible()
    assert Player.objects.count() == 1
    expect(left_open.locator("#live li")).to_have_count(0)
    tablet.goto(f"/pupil/#{ali}")
    expect(tablet.get_by_role("alert")).to_contain_text("This code does not work")


def test_the_teachers_pages_with_the_widest_names(page, live_server):
    room = Classroom("W" * 50, "Ben")
    pupil, work = room.pupils["W" * 50], room.set_work("W" * 60)
    factories.solve(pupil.player, 38_888, work.collection.games()[0])
    factories.start(room.pupils["Ben"].player, work.collection.games()[0])
    audit(page, "/pupil/")
    log_in(page, live_server, room.teacher.player)
    for end in ("live/", "work/", f"work/{work.pk}/", "pupils/", f"pupils/{pupil.member.pk}/"):
        audit(page, room.url + end)
    audit(page, "/classes/new/")

from django.utils import timezone
from playwright.sync_api import expect

from clubs.managing import pin
from clubs.membership import create_club, join
from clubs.models import MAX_NAME_LENGTH
from games.dailies import daily_game
from tests import contest_play, factories
from tests.browser.audit import audit
from tests.browser.board import Board
from tests.browser.playing import answer_of
from tests.browser.visitors import WIDEST_NAME, log_in


def test_two_players_go_from_an_invitation_to_the_tables(new_page, live_server):
    ada, bob = new_page(), new_page()
    log_in(ada, live_server, factories.make_player("Ada"))
    ada.goto("/clubs/")
    ada.get_by_label("Club name").fill("Class 3B")
    ada.get_by_role("button", name="Make the club").tap()
    expect(ada.get_by_role("img", name="QR code")).to_be_visible()

    bob.goto(ada.get_by_label("Link to share").input_value())
    bob.get_by_role("link", name="Sign up").tap()
    bob.locator("[name=username]").fill("Bob")
    bob.locator("[name=password1]").fill(factories.PASSWORD)
    bob.get_by_role("button", name="Sign up").tap()
    bob.get_by_role("button", name="Join the club").tap()
    expect(bob.get_by_role("heading", name="Class 3B")).to_be_visible()

    ada.get_by_role("link", name="Today").tap()
    ada.get_by_role("link", name="Pick a puzzle for the club").tap()
    ada.get_by_label("link or code").fill(daily_game("easy", timezone.localdate()).code)
    ada.get_by_role("button", name="Pick it", exact=True).tap()
    progress = ada.get_by_role("table", name="The club’s puzzle").get_by_role("row", name="Bob")
    expect(progress).to_contain_text("Not started")

    bob.reload()
    bob.get_by_role("button", name="Play the club’s puzzle").tap()
    board = Board(bob)
    board.wait_until_ready()
    ada.reload()
    expect(progress).to_contain_text("Playing")
    board.solve(answer_of(board))
    time = bob.locator(".time.huge").first.inner_text()

    ada.reload()
    expect(progress).to_contain_text(f"Solved {time}")
    today = ada.get_by_role("table", name="Today’s puzzles")
    expect(today.get_by_role("row", name="Bob")).to_contain_text(f"Easy {time}")
    ada.get_by_role("link", name="This week").tap()
    cells = ada.get_by_role("row", name="Bob").get_by_role("cell")
    expect(cells).to_have_text(["1", "Bob", "1", time])


def test_every_club_page_with_the_widest_names(page, live_server):
    owner = create_club(factories.make_player(WIDEST_NAME), "W" * MAX_NAME_LENGTH)
    club, game = owner.club, daily_game("easy", timezone.localdate())
    member = join(factories.make_player("M" * len(WIDEST_NAME)), club.invitation)
    pin(owner, game)
    factories.solve(member.player, 38_888, game)
    factories.start(owner.player, game)
    contest_play.played(owner.player, member.player, club=club)
    contest_play.lobby(owner.player, club=club)
    audit(page, club.invitation_path)
    log_in(page, live_server, owner.player)
    audit(page, "/clubs/")
    for end in ["", "week/", "members/", "pin/", f"members/{member.pk}/hand-over/"]:
        audit(page, club.get_absolute_url() + end)
    log_in(page, live_server, member.player)
    audit(page, club.get_absolute_url())

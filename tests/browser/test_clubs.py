import re

from django.utils import timezone
from playwright.sync_api import expect

from clubs.managing import pin
from clubs.membership import create_club, join
from clubs.models import MAX_NAME_LENGTH
from clubs.posts import post_game, react
from games.dailies import daily_game
from solves.models import Attempt
from solves.play.help import take_hint
from tests import contest_play, factories
from tests.browser.audit import audit
from tests.browser.board import Board
from tests.browser.playing import answer_of
from tests.browser.visitors import WIDEST_NAME, log_in


def test_a_family_of_three_compares_a_posted_puzzle(page, live_server):
    mum, dad, kid = (factories.make_player(name) for name in ("Mum", "Dad", "Kid"))
    club = create_club(mum, "Kitchen").club
    join(kid, club.invitation)
    game = factories.make_game(variant="4x4")
    solve = factories.solve(kid, 130, game)

    log_in(page, live_server, kid)
    page.goto(solve.get_absolute_url())
    page.get_by_role("button", name="Post to Kitchen").tap()
    expect(page.get_by_text("Posted by Kid")).to_be_visible()

    log_in(page, live_server, dad)
    page.goto(club.invitation_path)
    page.get_by_role("button", name="Join the club").tap()
    page.get_by_role("button", name="Play", exact=True).tap()
    board = Board(page)
    board.wait_until_ready()
    hinted = Attempt.objects.get(player=dad)
    take_hint(dad, hinted.pk)
    page.goto("/clubs/")
    factories.complete(hinted, 20)

    log_in(page, live_server, mum)
    page.goto("/")
    card = page.locator("section", has=page.get_by_role("heading", name="Kitchen"))
    expect(card).to_contain_text("Played today: Kid Dad")
    card.get_by_role("button", name="Play").tap()
    board.wait_until_ready()
    page.get_by_role("button", name="Pause").tap()
    page.get_by_role("dialog").get_by_role("button", name="Pause").tap()
    page.get_by_role("button", name="Resume").last.tap()
    board.solve(answer_of(board))
    times = card.get_by_role("listitem")
    expect(times).to_contain_text([re.compile(r"Mum\s+Paused"), "Kid 2:10", "Dad With help 0:20"])

    page.get_by_label("React to Kid’s time").tap()
    page.get_by_role("button", name="Well done").tap()
    expect(page.get_by_role("listitem").filter(has_text="2:10")).to_contain_text("Well done · Mum")
    page.get_by_role("link", name="This week").tap()
    cells = page.get_by_role("row", name="Mum").get_by_role("cell")
    expect(cells).to_have_text(["1", "Mum", "1", "1"])


def test_every_club_page_with_the_widest_names(page, live_server):
    owner = create_club(factories.make_player(WIDEST_NAME), "W" * MAX_NAME_LENGTH)
    club, game = owner.club, daily_game("easy", timezone.localdate())
    member = join(factories.make_player("M" * len(WIDEST_NAME)), club.invitation)
    pin(owner, game)
    solve = factories.solve(member.player, 38_888, game)
    react(owner, solve.pk, "well_done")
    post_game(member, game)
    own = factories.solve(owner.player, 90, factories.make_game(variant="4x4"))
    factories.solve(member.player, 80, own.game)
    factories.start(owner.player, game)
    contest_play.played(owner.player, member.player, club=club)
    contest_play.lobby(owner.player, club=club)
    audit(page, club.invitation_path)
    log_in(page, live_server, owner.player)
    for path in ["/clubs/", "/", own.get_absolute_url(), f"/own/{own.game.code}/"]:
        audit(page, path)
    for end in ["", "week/", "members/", "pin/", "post/", f"members/{member.pk}/hand-over/"]:
        audit(page, club.get_absolute_url() + end)
    log_in(page, live_server, member.player)
    audit(page, club.get_absolute_url())

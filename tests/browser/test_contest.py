"""A contest's pages, as its host, its players and those who watch meet them."""

import re
from datetime import UTC, datetime, timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from contests import polling
from contests.hosting import end
from contests.joining import enter
from contests.making import make, rematch
from contests.models import MAX_PLAYERS, Contest, Entrant
from services.adoption import adopt_guest
from solves.moves import NewBatch
from solves.play.save import save_moves
from tests.browser.audit import audit
from tests.browser.board import Board
from tests.factories import winning_moves

PROJECTOR = {"width": 1920, "height": 1080}
AN_HOUR_AHEAD = """{
    const RealDate = Date;
    globalThis.Date = class extends RealDate {
        constructor(...parts) { super(...(parts.length ? parts : [Date.now()])); }
        static now() { return RealDate.now() + 3600000; }
    };
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def join(page, url, nickname):
    page.goto(url)
    page.get_by_label("Your nickname").fill(nickname)
    press(page, "Join the contest")
    expect(page.get_by_role("row").filter(has_text=nickname)).to_be_visible()


def new_contest(**wishes):
    return make(Player.objects.create(), "easy", "4x4", nickname="Hana", **wishes)


def add_guests(contest, count):
    players = Player.objects.bulk_create(Player() for _ in range(count))
    Entrant.objects.bulk_create(
        Entrant(contest=contest, player=player, nickname=f"Friend {number}")
        for number, player in enumerate(players)
    )
    polling.forget(contest.code)
    return players


def begin(contest):
    Contest.objects.filter(pk=contest.pk).update(starts_at=timezone.now())
    contest.refresh_from_db()
    polling.forget(contest.code)


def test_a_host_and_two_guests_go_from_the_link_to_the_podium_and_through_a_rematch(new_page):
    host, ahead, away = pages = [new_page() for _ in range(3)]
    ahead.add_init_script(AN_HOUR_AHEAD)
    host.goto("/")
    host.get_by_role("link", name="Host a contest").click()
    host.get_by_role("radio", name="4×4").check()
    host.get_by_label("Your nickname").fill("Hana")
    press(host, "Create the contest")
    link = host.get_by_label("Link to share").input_value()
    join(ahead, link, "<i>Ada")
    join(away, link, "Bo")
    set_hidden(away, True)
    expect(host.get_by_role("row")).to_contain_text(["Hana", "<i>Ada", "Bo"])

    press(host, "Start now")
    for page in (host, ahead):
        expect(page.get_by_role("timer")).to_have_text(re.compile("^[1-5]$"))
    for page in (host, ahead):
        page.wait_for_url("**/play/*/")
    contest = Contest.objects.get()
    assert away.url == link
    set_hidden(away, False)
    away.wait_for_url("**/play/*/")
    for page in (ahead, away, host):
        board = Board(page)
        board.type_in(contest.game.answer, board.blanks())
        page.wait_for_url(re.compile("/(result|c)/"))
        page.goto(link)

    for page in pages:
        podium = page.get_by_role("list", name="Podium").get_by_role("listitem")
        expect(podium).to_contain_text(["<i>Ada", "Bo", "Hana"])
    review = ahead.get_by_role("link", name="Review").first.get_attribute("href")
    assert ahead.request.get(review).ok

    press(host, "Rematch")
    for page in (ahead, away):
        offer = page.get_by_role("link", name="Go to the rematch")
        expect(offer).to_be_visible()
        assert page.url == link
        offer.click()
    for page in pages:
        expect(page.get_by_text("Leading overall:")).to_contain_text("<i>Ada")
        expect(page.get_by_text("Round 2")).to_be_visible()
    begin(Contest.objects.get(previous=contest))
    for page in pages:
        page.wait_for_url("**/play/*/")


def set_hidden(page, hidden):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_start_time_is_typed_in_the_makers_zone_and_read_in_each_viewers(new_page):
    maker, viewer = new_page(timezone_id="Asia/Shanghai"), new_page(timezone_id="Asia/Kolkata")
    day = timezone.now().date() + timedelta(days=5)
    maker.goto("/contests/new/")
    maker.get_by_role("radio", name="Master").check()
    maker.get_by_role("radio", name="4×4").check()
    expect(maker.get_by_role("radio", name="Easy")).to_be_checked()
    maker.get_by_label("Start time").fill(f"{day}T20:00")
    press(maker, "Create the contest")
    expect(maker.locator("time")).to_contain_text("8:00")
    assert Contest.objects.get().starts_at == datetime(day.year, day.month, day.day, 12, tzinfo=UTC)
    viewer.goto(maker.url)
    expect(viewer.locator("time")).to_contain_text("5:30")


def test_news_and_a_lost_signal_leave_a_latecomers_typing_alone(page):
    contest = new_contest()
    page.goto(contest.get_absolute_url())
    nickname = page.get_by_label("Your nickname")
    nickname.fill("Half a na")
    page.context.set_offline(True)
    expect(page.get_by_text("No connection")).to_be_visible()
    begin(contest)
    page.context.set_offline(False)
    expect(page.get_by_text("The contest is on")).to_be_visible()
    expect(page.get_by_text("No connection")).to_be_hidden()
    expect(nickname).to_be_focused()
    expect(nickname).to_have_value("Half a na")
    nickname.press("Enter")
    page.wait_for_url("**/play/*/")


def solve_ahead_of_a_friend(page):
    """Gives the contest, which is still on."""
    contest = new_contest()
    join(page, contest.get_absolute_url(), "Bo")
    begin(contest)
    page.reload()
    page.wait_for_url("**/play/*/")
    board = Board(page)
    board.type_in(contest.game.answer, board.blanks())
    page.wait_for_url("**/c/*/")
    return contest


def test_a_finisher_sees_their_place_without_scrolling_on_a_small_phone(new_page):
    page = new_page(viewport={"width": 320, "height": 568})
    solve_ahead_of_a_friend(page)
    expect(page.get_by_text(re.compile(r"#1 of 2 · 0:\d\d"))).to_be_in_viewport(ratio=1)


def test_a_player_who_is_reading_a_result_or_a_review_is_called_to_the_rematch(page):
    contest = solve_ahead_of_a_friend(page)
    call = page.get_by_role("link", name="Go to the rematch")
    with page.expect_response("**/api/v1/contests/*/"):
        page.get_by_role("link", name="See the result").click()
    expect(call).to_be_hidden()
    end(contest.host, contest)
    following = rematch(contest.host, contest)
    attempt = contest.entrants.get(nickname="Bo").attempt_id
    expect(call).to_have_attribute("href", following.get_absolute_url(), timeout=15_000)
    page.goto(f"/review/{attempt}/")
    call.click()
    expect(page.get_by_text("Round 2")).to_be_visible()


def test_a_projector_shows_the_code_and_a_full_contests_bars_without_scrolling(new_page):
    contest = new_contest()
    add_guests(contest, MAX_PLAYERS - 1)
    begin(contest)
    page = new_page(viewport=PROJECTOR)
    page.goto(f"{contest.get_absolute_url()}?screen")
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    bottoms = page.locator("tbody progress").evaluate_all(
        "bars => bars.map(bar => bar.getBoundingClientRect().bottom)"
    )
    assert len(bottoms) == MAX_PLAYERS
    assert 0 < min(bottoms) < max(bottoms) <= PROJECTOR["height"]


def test_the_form_and_each_state_of_a_contest_pass_the_audit(page):
    audit(page, "/contests/new/")
    page.get_by_label("Your nickname").fill("W" * 30)
    press(page, "Create the contest")
    page.wait_for_url("**/c/*/")
    contest = Contest.objects.get()
    guests = add_guests(contest, 3)
    audit(page, contest.get_absolute_url())
    page.get_by_text("Host’s controls").click()
    press(page, "Call the contest off")
    expect(page.get_by_role("heading", name="Call the contest off?")).to_be_visible()
    audit(page, page.url)
    audit(page, "/contests/")
    begin(contest)
    for player in (contest.host, *guests[:2]):
        enter(player, contest.code)
    audit(page, contest.get_absolute_url())
    end(contest.host, contest)
    audit(page, contest.get_absolute_url())
    audit(page, rematch(contest.host, contest).get_absolute_url())


def test_a_board_that_a_merge_replaced_says_so(page):
    contest = new_contest()
    join(page, contest.get_absolute_url(), "Bo")
    begin(contest)
    page.reload()
    page.wait_for_url("**/play/*/")
    bo = contest.entrants.get(nickname="Bo").player
    further = enter(contest.host, contest.code)[0]
    moves = winning_moves(further.game.puzzle, further.game.answer)[:3]
    save_moves(contest.host, further.pk, NewBatch(0, "some", moves))
    adopt_guest(contest.host, bo)
    expect(page.get_by_text("Your other board was further on")).to_be_visible()
    page.get_by_role("button", name="See the standings").click()
    page.wait_for_url(lambda url: "/c/" in url or f"/{further.pk}/" in url)

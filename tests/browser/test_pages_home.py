"""The front page on a small phone. `test_pages_site.py` audits it empty and with open games."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Daily, LevelName
from solves.play.start import start_daily
from tests.browser.audit import audit
from tests.browser.board import Board
from tests.browser.visitors import WIDEST_NAME, log_in
from tests.clock import at
from tests.factories import complete, make_game, make_player


def solve_new_daily(player, seconds):
    today = timezone.localdate()
    Daily.objects.create(date=today, level_id="easy", game=make_game(seed=today, status="unlisted"))
    return complete(start_daily(player, "easy", today)[0], seconds)


def test_a_newcomer_sees_each_level_once_without_scrolling(page):
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto("/")
    bar = page.get_by_role("navigation", name="Sections").bounding_box()
    for level in LevelName:
        button = page.get_by_role("button", name=re.compile(f"^{level.label}"))
        expect(button).to_have_count(1)
        box = button.bounding_box()
        assert box["y"] + box["height"] <= bar["y"]


def test_a_regular_starts_the_daily_in_one_tap(page, live_server):
    player = make_player(WIDEST_NAME)
    with at(timezone.now() - timedelta(days=1)):
        solve_new_daily(player, 300)
    todays = solve_new_daily(make_player(f"{WIDEST_NAME[1:]}2"), 38_888).game
    log_in(page, live_server, player)
    audit(page, "/")
    page.goto("/")
    page.get_by_role("button", name="Play today’s puzzle").tap()
    assert "".join(str(digit or 0) for digit in Board(page).read()) == todays.puzzle

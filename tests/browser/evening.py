"""A contest that is under way, with the page's guest on their board."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from contests import joining, making, polling, secrecy
from contests.joining import enter
from games.models import Game
from solves.models import Attempt
from tests.browser.board import Board

NAMES = ["Annabel_the_longest", "Bo", "Cy", "Di"]


class Evening:
    """Four rivals, of whom the first is the host, and the page's guest. It began 5 minutes ago."""

    def __init__(self, page, variant="classic"):
        self.rivals = [Player.objects.create() for _name in NAMES]
        self.host = self.rivals[0]
        self.contest = making.make(self.host, "easy", variant, nickname=NAMES[0])
        for rival, name in zip(self.rivals[1:], NAMES[1:], strict=True):
            joining.join(rival, self.contest, name)
        self.url = f"/c/{self.contest.code}/"
        page.goto("/")
        token = next(each for each in page.context.cookies() if each["name"] == "csrftoken")
        self.page, self.headers = page, {"X-CSRFToken": token["value"]}
        self.entrant_id = self.post(f"contests/{self.contest.code}/join/", nickname="Eve")["me"]
        self.contest.starts_at = timezone.now() - timedelta(minutes=5)
        self.contest.save(update_fields=["starts_at"])
        secrecy.follow(self.contest)
        for rival, count in zip(self.rivals, [12, 8, 2, 1], strict=True):
            self.fill(rival, count)
        attempt = self.post("attempts/", contest=self.contest.code)
        self.board = Board.open(page, f"/play/{attempt['id']}/")
        self.rows = page.locator("#rivals").get_by_role("listitem")
        expect(self.rows).to_have_count(3)

    def post(self, call, **data):
        reply = self.page.request.post(f"/api/v1/{call}", data=data, headers=self.headers)
        assert reply.ok, reply.text()
        return reply.json()

    def fill(self, rival, count):
        attempt, _is_new = enter(rival, self.contest.code)
        board = Game.objects.get(pk=attempt.game_id).puzzle.replace("0", "1", count)
        Attempt.objects.filter(pk=attempt.pk).update(board=board)
        polling.forget(self.contest.code)

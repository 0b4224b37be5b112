"""The server's side of a game that a browser is playing."""

from datetime import timedelta

from django.db.models import DateTimeField, F

from solves.models import Attempt
from tests.browser.board import Board


def attempt_of(board):
    return Attempt.objects.get(pk=board.attempt_id)


def answer_of(board):
    return attempt_of(board).game.answer


def saved(board):
    """The attempt as the API gives it."""
    return board.page.request.get(f"/api/v1/attempts/{board.attempt_id}/").json()


def age(board, seconds):
    """Move everything that happened to the attempt this far into the past."""
    times = [field.name for field in Attempt._meta.fields if isinstance(field, DateTimeField)]
    earlier = {name: F(name) - timedelta(seconds=seconds) for name in times}
    Attempt.objects.filter(pk=board.attempt_id).update(**earlier)


def second_device(board, new_page):
    """The same player in a browser that shares only their cookies."""
    page = new_page()
    page.context.add_cookies(board.page.context.cookies())
    return Board.open(page, board.page.url)

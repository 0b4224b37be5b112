"""Released names that the site itself no longer uses."""

from django.http import HttpRequest
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from ratings.votes import verdicts_of
from solves.models import Attempt


def verdict_on(attempt: Attempt) -> str | None:
    return verdicts_of(attempt.player_id, attempt.game_id).first()


class EnglishAdminMiddleware(MiddlewareMixin):
    """Keeps the admin in English, whatever the person's language."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/admin/"):
            translation.activate("en")

"""A link's picture, with the site's name on it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.players import current_player
from contests.access import find_contest
from core.links import public_link
from front.identity import current_identity
from solves.challenges.picture import kept_picture
from solves.views import pictures


def picture(request: HttpRequest, code: str) -> HttpResponse:
    return pictures.picture(request, code, site_name=current_identity().chosen_name)


@require_safe
@cache_control(private=True, max_age=600)
def contest_picture(request: HttpRequest, code: str) -> HttpResponse:
    """It is drawn from the contest's kind and link alone, never from its game."""
    contest = find_contest(code, current_player(request))
    png = kept_picture(
        public_link(request, contest.get_absolute_url()).url,
        contest.level_id,
        "",
        pictures.asked_language(request),
        unranked=False,
        site_name=current_identity().chosen_name,
        variant=contest.variant,
        contest=True,
    )
    return HttpResponse(png, content_type="image/png")

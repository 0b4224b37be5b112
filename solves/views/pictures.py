"""A link's picture."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from core.links import public_link
from core.refusals import Invalid
from games.lookup import find_game
from solves.challenges.picture import kept_picture
from solves.challenges.racing import find_challenge
from solves.templatetags.clock import clock


@require_safe
@cache_control(max_age=600)
def picture(request: HttpRequest, code: str, site_name: str = "") -> HttpResponse:
    game = find_game(code)
    challenge = find_challenge(request.GET["c"], game) if "c" in request.GET else None
    png = kept_picture(
        public_link(request, (challenge or game).get_absolute_url()).url,
        game.level_id,
        clock(challenge.attempt.clock_ms) if challenge else "",
        asked_language(request),
        unranked=challenge is not None and not challenge.attempt.ranked,
        site_name=site_name,
        variant=game.variant,
    )
    return HttpResponse(png, content_type="image/png")


def asked_language(request: HttpRequest) -> str:
    language, known = request.GET.get("lang") or get_language(), dict(settings.LANGUAGES)
    if language not in known:
        raise Invalid("lang", _("Must be one of: %(names)s."), names=", ".join(known))
    return language

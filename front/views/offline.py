"""The installed app: its manifest, its service worker, and what its scripts keep and ask."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import etag, require_safe

from accounts.players import current_player
from accounts.preferences import preferences_of
from front.identity import current_identity
from front.shells import TEMPLATES, current_release, device_words, render_for_nobody
from games import views

PAPER = "#f6f4ef"


@require_safe
@cache_control(no_cache=True)
@etag(lambda _request: current_release().version)
def worker(request: HttpRequest) -> HttpResponse:
    """At the root, because a worker controls only the addresses below its own."""
    return HttpResponse(current_release().worker, content_type="text/javascript; charset=utf-8")


@require_safe
def shell(request: HttpRequest, name: str, key: str = "") -> HttpResponse:
    """With a `key`, the address is that of a game which only a device knows."""
    if name not in TEMPLATES:
        raise Http404
    language = _language(request)
    return _kept_page(current_release().shells[language, name], language)


@require_safe
def lesson(request: HttpRequest, name: str = "") -> HttpResponse:
    """A lesson, or with no name the list of them, without the reader's name or progress."""
    language = _language(request)
    with translation.override(language):
        if name:
            page = render_for_nobody(views.technique, f"{reverse('learn')}{name}/", name=name)
        else:
            page = render_for_nobody(views.learn, reverse("learn"))
    return _kept_page(page, language)


def _language(request: HttpRequest) -> str:
    offered = dict(settings.LANGUAGES)
    asked = (request.GET.get("language"), translation.get_language())
    return next((code for code in asked if code and code in offered), settings.LANGUAGE_CODE)


def _kept_page(page: str, language: str) -> HttpResponse:
    headers = {
        # The worker refuses a page of any release but its own.
        "Sudoku-Release": current_release().version,
        "Content-Language": language,
        "Cache-Control": "no-cache",
        "X-Robots-Tag": "noindex",
    }
    return HttpResponse(page, headers=headers)


@require_safe
@never_cache
@ensure_csrf_cookie
def device(request: HttpRequest) -> JsonResponse:
    player = current_player(request)
    return JsonResponse(
        {
            "player": str(player.pk) if player else None,
            "is_guest": player is not None and player.user_id is None,
            "preferences": preferences_of(player),
            "words": device_words(),
        }
    )


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    identity = current_identity()
    icons = [
        {
            "src": static(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": identity.name,
        "short_name": identity.chosen_name or _("Sudoku"),
        "id": "/",
        "scope": "/",
        "start_url": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")

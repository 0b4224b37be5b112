"""The service worker, and the pages that it keeps on a device."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe

from front.offline.release import current_release
from front.offline.shells import TEMPLATES, render_for_nobody
from games.views import learn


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
            page = render_for_nobody(learn.technique, f"{reverse('learn')}{name}/", name=name)
        else:
            page = render_for_nobody(learn.learn, reverse("learn"))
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

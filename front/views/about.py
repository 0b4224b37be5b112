"""What the site says of itself: About, Privacy and Terms, and what search engines read."""

from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement, tostring

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from core.links import public_link
from core.refusals import NotFound
from front.identity import public_paths
from front.markdown import to_html
from front.models import Page, PageKind

# The key is the text itself, so an edit needs no invalidating.
_kept_html = lru_cache(maxsize=16)(to_html)

SITEMAP_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
# Games' links stay open, since some chat apps ask this file before they show a preview.
CLOSED_TO_CRAWLERS = (
    "/accounts/",
    "/admin/",
    "/api/v1/",
    "/language/",
    "/me/",
    "/play/",
    "/print/sheet/",
    "/replay/",
    "/report/",
    "/result/",
    "/settings/",
    "/sudoku.py",
    "/u/",
    # Every page of every day's table would be a crawl without an end.
    "/leaderboards/*?",
)


@require_safe
def host_page(request: HttpRequest, kind: PageKind) -> HttpResponse:
    written = {page.language: page for page in Page.objects.filter(kind=kind)}
    languages = (
        request.GET.get("lang", ""),
        get_language(),
        settings.LANGUAGE_CODE,
        *dict(settings.LANGUAGES),
        *written,
    )
    page = next((written[language] for language in languages if language in written), None)
    if page is None and kind == PageKind.TERMS:
        raise NotFound
    context = {
        "kind": kind,
        "page": page,
        "text": _kept_html(page.text) if page else "",
        "lacks_own_language": page is not None and get_language() not in written,
    }
    return render(request, "front/host_page.html", context)


@require_safe
@cache_control(max_age=3600)
def robots(request: HttpRequest) -> HttpResponse:
    lines = [
        "User-agent: *",
        *(f"Disallow: {path}" for path in CLOSED_TO_CRAWLERS),
        "",
        f"Sitemap: {public_link(request, reverse('sitemap')).url}",
    ]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")


@require_safe
@cache_control(max_age=3600)
def sitemap(request: HttpRequest) -> HttpResponse:
    pages = Element("urlset", xmlns=SITEMAP_NAMESPACE)
    for path in public_paths():
        SubElement(SubElement(pages, "url"), "loc").text = public_link(request, path).url
    document = tostring(pages, encoding="UTF-8", xml_declaration=True)
    return HttpResponse(document, content_type="application/xml")

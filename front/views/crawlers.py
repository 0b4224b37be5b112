"""What search engines read before they visit."""

from xml.etree.ElementTree import Element, SubElement, tostring

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from core.links import public_link
from front.public_pages import public_paths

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

"""About, Privacy and Terms: the host's own text, or the built-in one."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from core.refusals import NotFound
from front.markdown import to_html
from front.models import Page, PageKind

# The key is the text itself, so an edit needs no invalidating.
_kept_html = lru_cache(maxsize=16)(to_html)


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

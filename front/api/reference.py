"""The API's reference: its OpenAPI schema, and the page that shows it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language, get_supported_language_variant, override
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.settings import spectacular_settings
from drf_spectacular.views import SpectacularJSONAPIView

from core.links import public_link
from front.identity import site_name
from front.markdown import to_html

ADDRESS_IN_OPENING = "http://127.0.0.1:8000/api/v1/"

_schemas: dict[str, Any] = {}


def _opening(request: HttpRequest) -> str:
    """`reference.md`. Its program gets this site's address, so that it runs as it is."""
    text: str = spectacular_settings.DESCRIPTION
    return text.replace(ADDRESS_IN_OPENING, public_link(request, "/api/v1/").url)


class _CachingGenerator(SchemaGenerator):
    """A process works out the calls once for each language."""

    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        # `?lang=` can be anything, so it must not become a key as it is.
        try:
            language = get_supported_language_variant(get_language() or "en")
        except LookupError:
            language = "en"
        if language not in _schemas:
            with override(language):
                _schemas[language] = super().get_schema(request, public)  # type: ignore[no-untyped-call]
        schema = _schemas[language]
        info = schema["info"] | {"title": site_name(), "description": _opening(request)}
        return schema | {"info": info}


class CachedSchema(SpectacularJSONAPIView):
    generator_class = _CachingGenerator

    def _get_version_parameter(self, request: Any) -> None:
        """The API has one version, so `?version=` must not change the schema that is kept."""


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {"opening": to_html(_opening(request), anchors=True)}
    return render(request, "front/api_reference.html", context)

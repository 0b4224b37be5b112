"""The API's schema, which a process works out once for each language."""

from typing import Any

from django.utils.translation import get_language, get_supported_language_variant, override
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularJSONAPIView

_schemas: dict[str, Any] = {}


class _CachingGenerator(SchemaGenerator):
    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        # `?lang=` can be anything, so it must not become a key as it is.
        try:
            language = get_supported_language_variant(get_language() or "en")
        except LookupError:
            language = "en"
        if language not in _schemas:
            with override(language):
                _schemas[language] = super().get_schema(request, public)  # type: ignore[no-untyped-call]
        return _schemas[language]


class CachedSchema(SpectacularJSONAPIView):
    generator_class = _CachingGenerator

    def _get_version_parameter(self, request: Any) -> None:
        """The API has one version, so `?version=` must not change the schema that is kept."""

"""Editing the rules of a variant's levels, in the same way as classic's."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from curation.admin.levels import LevelAdmin, LevelForm
from games.engine.levels import RULES_OF
from games.variant_rules import OTHER_VARIANTS, VariantLevel, fill_in_rows


class VariantLevelForm(LevelForm):
    class Meta:
        model = VariantLevel
        fields = LevelForm.Meta.fields


@admin.register(VariantLevel)
class VariantLevelAdmin(LevelAdmin):
    form = VariantLevelForm
    list_display = ("kind", *LevelAdmin.list_display[1:], "edited")  # type: ignore[assignment]
    list_filter = ("variant",)
    show_facets = admin.ShowFacets.NEVER
    variants = OTHER_VARIANTS
    list_title = _("Level rules of variants")

    @admin.display(description=_("level"))
    def kind(self, level: VariantLevel) -> str:
        return str(level)

    def get_urls(self) -> list[URLPattern]:
        """One dashboard serves every variant, and it is with classic's levels."""
        return [url for url in super().get_urls() if url.name != "games_level_dashboard"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        fill_in_rows()
        return super().changelist_view(request, extra_context)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> Any:
        fill_in_rows()
        return super().change_view(request, object_id, form_url, extra_context)

    def rows_beside(self, level: Any) -> QuerySet[Any]:
        return VariantLevel.objects.filter(variant=level.variant)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """A level that is set back to the engine's rules follows them again."""
        obj.edited = obj.rules() not in RULES_OF[obj.variant]
        super().save_model(request, obj, form, change)

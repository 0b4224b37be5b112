"""The dashboard of a variant's levels."""

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from curation.charts import time_chart, vote_shares
from curation.dashboard import dashboard
from curation.technique_costs import technique_costs
from games.models import Level, Variant
from games.variants import asked_variant
from ratings.calibrate import VARIANT_PLAYERS, VARIANT_SOLVES
from ratings.known import known


@admin.register(Level)
class DashboardAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The five levels never change, so the dashboard stands in the place of their list."""

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": self.has_view_permission(request)}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.dashboard_view)
        return [path("dashboard/", view, name="games_level_changelist")]

    def dashboard_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        variant = asked_variant(request)
        figures = dashboard(variant)
        context = {
            "title": _("Level dashboard"),
            "variant": variant,
            "variants": list(Variant),
            "is_guess": known(variant=variant).is_guess,
            "needs": {"solves": VARIANT_SOLVES, "players": VARIANT_PLAYERS},
            "dashboard": figures,
            "times": time_chart(figures.levels),
            "votes": [(level, vote_shares(level)) for level in figures.levels],
            "costs": technique_costs(variant),
            "most_stock": max(level.stock for level in figures.levels),
        }
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "curation/dashboard.html", context)

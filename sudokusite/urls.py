from django.contrib import admin
from django.urls import include, path, re_path

from accounts import urls as accounts
from core import errors
from sudokusite import admin_site, health

admin_site.adapt(admin.site)

urlpatterns = [
    path("", include("front.urls")),
    path("", include("solves.urls")),
    path("", include("leaderboards.urls")),
    path("", include("ratings.urls")),
    path("", include("progress.urls")),
    path("", include("game_collections.urls")),
    path("", include("clubs.urls")),
    path("", include("classes.urls")),
    path("", include("contests.urls")),
    path("", include("curation.urls")),
    path("", include("games.urls")),
    path("", include(accounts.site_patterns)),
    path("admin/", admin.site.urls),
    re_path(r"^api/v1/.*[^/]$", errors.missing_slash),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = health.server_error

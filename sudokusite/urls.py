from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path, re_path

from accounts import urls as accounts
from core import errors
from sudokusite import health

# The admin's own form would bypass the log-in limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "sudokusite"

urlpatterns = [
    path("", include("solves.urls")),
    path("", include("front.urls")),
    path("", include("leaderboards.urls")),
    path("", include("ratings.urls")),
    path("", include("progress.urls")),
    path("", include("clubs.urls")),
    path("", include("games.urls")),
    path("", include(accounts.site_patterns)),
    path("admin/", admin.site.urls),
    re_path(r"^api/v1/.*[^/]$", errors.missing_slash),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = health.server_error

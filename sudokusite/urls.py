from allauth.account.decorators import secure_admin_login
from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import TemplateView
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularSwaggerSplitView

from accounts import preference_views
from core import errors
from core.schema_view import CachedSchema
from sudokusite import api, health, progress_api
from sudokusite.pages import home, manifest, own_puzzle, profile, result, share

# The admin's own form would bypass the log-in limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "sudokusite"

# Swagger UI styles its elements inline.
api_docs = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="schema")
)

urlpatterns = [
    path("", include("solves.urls")),
    path("", home.home, name="home"),
    path("", include("leaderboards.urls")),
    path("", include("ratings.urls")),
    path("", include("clubs.urls")),
    path("", include("games.learn.urls")),
    path("", include("sudokusite.own_data.urls")),
    path("sudoku.py", home.classic),
    path("g/<str:code>/", share.share, name="share"),
    path("result/<int:pk>/", result.result, name="result"),
    path("own/", own_puzzle.enter, name="own"),
    path("own/<str:code>/", own_puzzle.own_game, name="own_game"),
    path("api/v1/games/", own_puzzle.Games.as_view()),
    path("me/", profile.own_profile, name="own_profile"),
    path("u/<path:username>/", profile.profile, name="profile"),
    path("settings/", preference_views.settings_page, name="settings"),
    path(
        "how-to-play/",
        TemplateView.as_view(template_name="site/how_to_play.html"),
        name="how_to_play",
    ),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("language/", set_language, name="set_language"),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/docs/", api_docs, name="api_docs"),
    path("api/v1/", include("accounts.api_urls")),
    path("api/v1/me/", progress_api.Me.as_view()),
    path("api/v1/me/history/", progress_api.History.as_view()),
    path("api/v1/players/<path:username>/", progress_api.OnePlayer.as_view()),
    path("api/v1/attempts/<int:pk>/summary/", progress_api.FinishSummary.as_view()),
    path("api/v1/me/preferences/", preference_views.Preferences.as_view()),
    path("api/v1/games/<str:code>/", api.OneGame.as_view()),
    path("api/v1/schema/", CachedSchema.as_view(), name="schema"),
    re_path(r"^api/v1/.*[^/]$", errors.missing_slash),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = health.server_error

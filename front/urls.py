from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularSwaggerSplitView

from accounts.views.preferences import set_language
from core.schema_view import CachedSchema
from front import api
from front.models import PageKind
from front.views import (
    crawlers,
    device,
    home,
    host_pages,
    manifest,
    offline,
    own_puzzle,
    picture,
    result,
    share,
)
from front.views.variant import variant_page

# Swagger UI styles its elements inline.
api_docs = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="schema")
)
how_to_play = TemplateView.as_view(template_name="front/how_to_play.html")

urlpatterns = [
    path("", home.home, name="home"),
    path("variants/<str:variant>/", variant_page, name="variant"),
    path("result/<int:pk>/", result.result, name="result"),
    path("g/<str:code>/", share.share, name="share"),
    path("g/<str:code>/picture.png", picture.picture, name="share_picture"),
    path("c/<str:code>/picture.png", picture.contest_picture, name="contest_picture"),
    path("own/", own_puzzle.enter, name="own"),
    path("own/<str:code>/", own_puzzle.own_game, name="own_game"),
    path("sudoku.py", home.classic),
    path("how-to-play/", how_to_play, name="how_to_play"),
    path("about/", host_pages.host_page, {"kind": PageKind.ABOUT}, name="about_page"),
    path("privacy/", host_pages.host_page, {"kind": PageKind.PRIVACY}, name="privacy_page"),
    path("terms/", host_pages.host_page, {"kind": PageKind.TERMS}, name="terms_page"),
    path("robots.txt", crawlers.robots, name="robots"),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("sw.js", offline.worker, name="service_worker"),
    path("device/", device.device, name="device"),
    path("offline/learn/", offline.lesson),
    path("offline/learn/<str:name>/", offline.lesson),
    path("offline/<str:name>/", offline.shell, name="shell"),
    path("play/new/", offline.shell, {"name": "play"}),
    path("play/s-<slug:key>/", offline.shell, {"name": "play"}),
    path("result/s-<slug:key>/", offline.shell, {"name": "result"}),
    path("language/", set_language, name="set_language"),
    path("api/docs/", api_docs, name="api_docs"),
    path("api/v1/games/", api.Games.as_view()),
    path("api/v1/games/<str:code>/", api.OneGame.as_view()),
    path("api/v1/schema/", CachedSchema.as_view(), name="schema"),
]

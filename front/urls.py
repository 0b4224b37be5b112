from django.urls import path
from django.views.generic import TemplateView

from accounts.views import set_language
from core.middleware import limits_own_body
from front.api import attempts, games, photos, reference
from front.api import auth as auth_api
from front.models import PageKind
from front.views import (
    about,
    auth,
    deleting,
    home,
    offline,
    own_game,
    own_puzzle,
    playing,
    result,
    share,
)
from front.views.home import variant_page

how_to_play = TemplateView.as_view(template_name="front/how_to_play.html")

# Django tries these in order, so the busiest comes first.
urlpatterns = [
    path("api/v1/attempts/<int:pk>/moves/", attempts.Moves.as_view()),
    path("api/v1/attempts/", attempts.Attempts.as_view()),
    path("api/v1/attempts/<int:pk>/", attempts.OneAttempt.as_view()),
    path("api/v1/attempts/<int:pk>/finish/", attempts.Finish.as_view()),
    path("api/v1/attempts/<int:pk>/pause/", attempts.Pause.as_view()),
    path("api/v1/attempts/<int:pk>/resume/", attempts.Resume.as_view()),
    path("api/v1/attempts/<int:pk>/give-up/", attempts.GiveUp.as_view()),
    path("api/v1/attempts/<int:pk>/discard/", attempts.Discard.as_view()),
    path("api/v1/attempts/<int:pk>/hint/", attempts.Hint.as_view()),
    path("api/v1/attempts/<int:pk>/check/", attempts.Check.as_view()),
    path("start/", playing.start, name="start"),
    path("start/another/", playing.start_another, name="start_another"),
    path("play/<int:pk>/", playing.play, name="play"),
    path("", home.home, name="home"),
    path("variants/<str:variant>/", variant_page, name="variant"),
    path("result/<int:pk>/", result.result, name="result"),
    path("g/<str:code>/", share.share, name="share"),
    path("g/<str:code>/picture.png", share.picture, name="share_picture"),
    path("c/<str:code>/picture.png", share.contest_picture, name="contest_picture"),
    path("collections/<str:code>/picture.png", share.collection_picture, name="collection_picture"),
    path("own/", own_puzzle.enter, name="own"),
    path("own/<str:code>/", own_game.own_game, name="own_game"),
    path("sudoku.py", home.classic),
    path("how-to-play/", how_to_play, name="how_to_play"),
    path("about/", about.host_page, {"kind": PageKind.ABOUT}, name="about_page"),
    path("privacy/", about.host_page, {"kind": PageKind.PRIVACY}, name="privacy_page"),
    path("terms/", about.host_page, {"kind": PageKind.TERMS}, name="terms_page"),
    path("robots.txt", about.robots, name="robots"),
    path("sitemap.xml", about.sitemap, name="sitemap"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("sw.js", offline.worker, name="service_worker"),
    path("device/", offline.device, name="device"),
    path("offline/learn/", offline.lesson),
    path("offline/learn/<str:name>/", offline.lesson),
    path("offline/<str:name>/", offline.shell, name="shell"),
    path("play/new/", offline.shell, {"name": "play"}),
    path("play/s-<slug:key>/", offline.shell, {"name": "play"}),
    path("result/s-<slug:key>/", offline.shell, {"name": "result"}),
    path("accounts/signup/", auth.SignupView.as_view(), name="account_signup"),
    path("accounts/login/", auth.LoginView.as_view(), name="account_login"),
    path("accounts/guest-games/", auth.guest_games, name="account_guest_games"),
    path("api/v1/auth/register/", auth_api.Register.as_view(), name="api_register"),
    path("api/v1/auth/login/", auth_api.LogIn.as_view(), name="api_login"),
    path("api/v1/auth/logout/", auth_api.LogOut.as_view(), name="api_logout"),
    path("me/delete/", deleting.delete, name="delete_player"),
    path("api/v1/me/delete/", deleting.Delete.as_view()),
    path("language/", set_language, name="set_language"),
    path("api/docs/", reference.page, name="api_docs"),
    path("api/v1/games/", games.Games.as_view()),
    path("api/v1/games/<str:code>/", games.OneGame.as_view()),
    path("api/v1/photos/", limits_own_body(photos.Photos.as_view())),
    path("api/v1/schema/", reference.CachedSchema.as_view(), name="schema"),
]

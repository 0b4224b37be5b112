from django.urls import path

from solves import api, views
from solves.api import DailiesView, Replay
from solves.views import lazy_panels

challenge_patterns = [
    path("api/v1/attempts/<int:pk>/challenge/", api.SendChallenge.as_view()),
    path("api/v1/attempts/<int:pk>/race/", api.OwnRace.as_view()),
    path("api/v1/challenges/<str:token>/", api.OneChallenge.as_view()),
]

urlpatterns = [
    path("api/v1/attempts/<int:pk>/replay/", Replay.as_view()),
    path("api/v1/dailies/", DailiesView.as_view()),
    path("api/v1/stock/", api.Stock.as_view()),
    path("api/v1/offline-games/", api.OfflineGames.as_view()),
    path("play/parts/", lazy_panels, name="lazy_panels"),
    path("daily/", views.daily, name="daily"),
    path("replay/<int:pk>/", views.replay, name="replay"),
    *challenge_patterns,
]

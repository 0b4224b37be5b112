from django.urls import path

from solves.api import challenges, offline
from solves.api.dailies import DailiesView
from solves.api.printing import Print
from solves.api.replays import Replay
from solves.views import dailies, printing, replays
from solves.views.lazy_panels import lazy_panels

challenge_patterns = [
    path("api/v1/attempts/<int:pk>/challenge/", challenges.SendChallenge.as_view()),
    path("api/v1/attempts/<int:pk>/race/", challenges.OwnRace.as_view()),
    path("api/v1/challenges/<str:token>/", challenges.OneChallenge.as_view()),
]

urlpatterns = [
    path("api/v1/attempts/<int:pk>/replay/", Replay.as_view()),
    path("api/v1/dailies/", DailiesView.as_view()),
    path("api/v1/print/", Print.as_view()),
    path("api/v1/stock/", offline.Stock.as_view()),
    path("api/v1/offline-games/", offline.OfflineGames.as_view()),
    path("play/parts/", lazy_panels, name="lazy_panels"),
    path("daily/", dailies.daily, name="daily"),
    path("replay/<int:pk>/", replays.replay, name="replay"),
    path("print/", printing.print_page, name="print"),
    path("print/sheet/", printing.sheet, name="sheet"),
    *challenge_patterns,
]

from django.urls import include, path

from solves import api, daily_views, print_views, replay_views, views

urlpatterns = [
    path("", include("solves.challenges.urls")),
    path("api/v1/attempts/<int:pk>/moves/", api.Moves.as_view()),
    path("api/v1/attempts/", api.Attempts.as_view()),
    path("api/v1/attempts/<int:pk>/", api.OneAttempt.as_view()),
    path("api/v1/attempts/<int:pk>/finish/", api.Finish.as_view()),
    path("api/v1/attempts/<int:pk>/pause/", api.Pause.as_view()),
    path("api/v1/attempts/<int:pk>/resume/", api.Resume.as_view()),
    path("api/v1/attempts/<int:pk>/give-up/", api.GiveUp.as_view()),
    path("api/v1/attempts/<int:pk>/hint/", api.Hint.as_view()),
    path("api/v1/attempts/<int:pk>/check/", api.Check.as_view()),
    path("api/v1/dailies/", daily_views.DailiesView.as_view()),
    path("daily/", daily_views.daily, name="daily"),
    path("api/v1/attempts/<int:pk>/replay/", replay_views.Replay.as_view()),
    path("api/v1/print/", print_views.Print.as_view()),
    path("replay/<int:pk>/", replay_views.replay, name="replay"),
    path("print/", print_views.print_page, name="print"),
    path("print/sheet/", print_views.sheet, name="sheet"),
    path("start/", views.start, name="start"),
    path("play/<int:pk>/", views.play, name="play"),
]

from django.urls import path

from solves import api, views

urlpatterns = [
    path("api/v1/attempts/<int:id>/moves/", api.Moves.as_view()),
    path("api/v1/attempts/", api.Attempts.as_view()),
    path("api/v1/attempts/<int:id>/", api.OneAttempt.as_view()),
    path("api/v1/attempts/<int:id>/finish/", api.Finish.as_view()),
    path("api/v1/attempts/<int:id>/pause/", api.Pause.as_view()),
    path("api/v1/attempts/<int:id>/resume/", api.Resume.as_view()),
    path("api/v1/attempts/<int:id>/give-up/", api.GiveUp.as_view()),
    path("start/", views.start, name="start"),
    path("play/<int:id>/", views.play, name="play"),
]

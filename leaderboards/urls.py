from django.urls import path

from leaderboards import api, views

urlpatterns = [
    path("leaderboards/", views.level_leaderboard, name="leaderboards"),
    path("api/v1/leaderboards/<str:level>/", api.LevelLeaderboard.as_view()),
    path("api/v1/games/<str:code>/leaderboard/", api.GameLeaderboard.as_view()),
]

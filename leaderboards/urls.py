from django.urls import path

from leaderboards import api, views

urlpatterns = [
    path("leaderboards/", views.level_leaderboard, name="leaderboards"),
    path("leaderboards/daily/", views.daily_leaderboard, name="daily_leaderboard"),
    path("api/v1/dailies/<str:level>/leaderboard/", api.DailyLeaderboard.as_view()),
    path("api/v1/leaderboards/<str:level>/", api.LevelLeaderboard.as_view()),
    path("api/v1/games/<str:code>/leaderboard/", api.GameLeaderboard.as_view()),
]

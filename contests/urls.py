from django.urls import include, path

from contests import api, views
from contests.api import ClubContests

contest_calls = [
    path("", api.OneContest.as_view()),
    path("join/", api.Join.as_view()),
    path("start/", api.Start.as_view()),
    path("end/", api.End.as_view()),
    path("watch/", api.Watch.as_view()),
    path("leave/", api.Leave.as_view()),
    path("remove/", api.Remove.as_view()),
    path("rematch/", api.Rematch.as_view()),
]

urlpatterns = [
    path("api/v1/clubs/<str:code>/contests/", ClubContests.as_view()),
    path("api/v1/contests/", api.Contests.as_view()),
    path("api/v1/contests/<str:code>/", include(contest_calls)),
    path("contests/", views.index, name="contests"),
    path("contests/new/", views.new_contest, name="new_contest"),
    path("c/<str:code>/", views.contest, name="contest"),
]
